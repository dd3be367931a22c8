local http = minetest.request_http_api()
assert(http, "the hearsay mod needs this line in minetest.conf: secure.http_mods = hearsay")

local function part(name)
    return assert(loadfile(minetest.get_modpath("hearsay") .. "/" .. name .. ".lua"))
end

local function setting(name)
    local value = minetest.settings:get(name)
    return value ~= "" and value or nil
end

hearsay = {}

part("client_session")(http, {
    url = setting("hearsay.url") or "http://127.0.0.1:7434",
    world = setting("hearsay.world") or minetest.get_worldpath():match("([^/\\]+)[/\\]*$"),
    token = setting("secure.hearsay.token"),
    timeout = math.ceil(tonumber(setting("hearsay.timeout")) or 10),
    queue_bytes = tonumber(setting("hearsay.queue_bytes")) or 16 * 2 ^ 20,
}, part("outbox")(), part("overtaking")())
part("witness")(tonumber(setting("hearsay.range")) or 16)
part("villager")()
part("commands")()
