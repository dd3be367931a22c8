# What every shard's worlds change from the default rules. ../../rules.yaml lists them all.
max_jump_days: 30
