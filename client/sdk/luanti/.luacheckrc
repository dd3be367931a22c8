std = "luajit"
globals = { "hearsay" }
read_globals = { "minetest", "vector", "SecureRandom", table = { fields = { "copy" } } }
