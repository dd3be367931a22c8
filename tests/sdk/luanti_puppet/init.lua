-- Lets the tests work a headless server. In each step it runs the world's file `order`, if there
-- is one, and writes what that returns to `reply`.
-- luacheck: globals puppet minetest

local folder = minetest.get_worldpath()

-- No client can join a headless test, so this stands in for a player.
local player = { pos = vector.new(0, 0, 0) }
function player.is_player() return true end
function player.get_player_name() return "sam" end
function player.get_pos() return player.pos end

puppet = { player = player, chat = {}, outcomes = {} }

function minetest.get_player_by_name() return player end
function minetest.chat_send_player(_, text) table.insert(puppet.chat, text) end

function puppet.command(name, words)
    local _, text = minetest.registered_chatcommands[name].func("sam", words)
    return text
end

function puppet.happen(callbacks, ...)
    for _, callback in ipairs(minetest["registered_on_" .. callbacks]) do
        callback(...)
    end
end

-- Each changes the digest if it is doubled or lost.
function puppet.dig(first, last)
    for number = first, last do
        minetest.set_timeofday(0.3 + number / 10000)
        puppet.happen("dignodes", player.pos, { name = "test:ore_" .. number % 7 }, player)
    end
end

function puppet.request(method, args)
    hearsay.request(method, args, function(result, refusal)
        table.insert(puppet.outcomes, refusal or result)
    end)
end

local function obey()
    local file = io.open(folder .. "/order")
    if file then
        local order = assert(loadstring(file:read("*a")))
        file:close()
        os.remove(folder .. "/order")
        minetest.safe_file_write(folder .. "/reply", minetest.write_json({ value = order(), done = true }))
    end
end

minetest.after(0, function()
    minetest.forceload_block(player.pos, true)
    minetest.emerge_area(player.pos, player.pos, function()
        minetest.after(0, minetest.register_globalstep, obey)
    end)
end)
