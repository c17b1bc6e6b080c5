"""The arbiter of streak.ts, as a program:

    guardian metrics --trials 100 --arbiter-command "python3 examples/streak.py"
"""

import json
import math
import sys

DEFAULTS = {"warnTtcS": 2.5, "brakeTtcS": 1.4, "neededCycles": 3}

for line in sys.stdin:
    request = json.loads(line)
    answer = {"cycle": request["cycle"]}
    if request["cycle"] == 0:  # A new run: forget the last one.
        values = {**DEFAULTS, **request.get("parameters", {})}
        answer["parameters"] = list(DEFAULTS)  # So that a misspelt one is refused.
        warn_cycles = brake_cycles = 0

    closing = [r for r in request["reports"] if r["confidence"] >= 0.3 and r["rangeRateMps"] < 0]
    ttc_s = min((r["rangeM"] / -r["rangeRateMps"] for r in closing), default=math.inf)
    warn_cycles = warn_cycles + 1 if ttc_s < values["warnTtcS"] else 0
    brake_cycles = brake_cycles + 1 if ttc_s < values["brakeTtcS"] else 0

    if brake_cycles >= values["neededCycles"]:
        answer["decision"] = "Brake"
    elif warn_cycles >= values["neededCycles"]:
        answer["decision"] = "Warn"
    else:
        answer["decision"] = "NoAction"
    print(json.dumps(answer), flush=True)
