"""The arbiter of streak.ts, as a program:

    npm run guardian -- metrics --trials 100 --arbiter-command "python3 examples/streak.py"
"""

import json
import math
import sys

NEEDED_CYCLES = 3

for line in sys.stdin:
    request = json.loads(line)
    if request["cycle"] == 0:  # A new run: forget the last one.
        warn_cycles = brake_cycles = 0

    closing = [r for r in request["reports"] if r["confidence"] >= 0.3 and r["rangeRateMps"] < 0]
    ttc_s = min((r["rangeM"] / -r["rangeRateMps"] for r in closing), default=math.inf)
    warn_cycles = warn_cycles + 1 if ttc_s < 2.5 else 0
    brake_cycles = brake_cycles + 1 if ttc_s < 1.4 else 0

    if brake_cycles >= NEEDED_CYCLES:
        decision = "Brake"
    elif warn_cycles >= NEEDED_CYCLES:
        decision = "Warn"
    else:
        decision = "NoAction"
    print(json.dumps({"cycle": request["cycle"], "decision": decision}), flush=True)
