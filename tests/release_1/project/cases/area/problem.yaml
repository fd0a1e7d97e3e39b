name: Area
limits:
  memory: 512
validator_flags: float_tolerance 1e-2
