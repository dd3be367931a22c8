-- Streams what players do within sight of an NPC.

local range = ...

local DAY, HOUR = 86400, 3600

local npcs, names = {}, {} -- by id; the former holds objects
local latest, hour_told = 0, nil

-- Luanti's day, on the daemon's default calendar. The time of day can wrap some steps before the day
-- count rises, and the clock then waits for it.
function hearsay.now()
    latest = math.max(latest, math.floor((minetest.get_day_count() + minetest.get_timeofday()) * DAY))
    return latest
end

-- Brings the daemon's clock up to Luanti's. That is never in the wrong unit, but it can be years
-- ahead, as when the mod has been off for two months.
function hearsay.advance()
    return hearsay.send("advance", { t = hearsay.now(), force = true })
end

-- Makes an object a witness while it is active. Call it from the entity's on_activate.
function hearsay.add_npc(id, name, object)
    npcs[id], names[id] = object, name
    hearsay.send("entity", { id = id, name = name })
end

-- A backup may be from before an NPC was named.
hearsay.register_on_lost(function()
    for id, name in pairs(names) do
        hearsay.send("entity", { id = id, name = name })
    end
end)

-- The ids of the NPCs in range of a position, the nearest first.
function hearsay.npcs_near(pos)
    local ids, distances = {}, {}
    for id, object in pairs(npcs) do
        local place = object:get_pos()
        distances[id] = place and vector.distance(pos, place)
        if not place then
            npcs[id], names[id] = nil, nil
        elseif distances[id] <= range then
            ids[#ids + 1] = id
        end
    end
    table.sort(ids, function(a, b)
        return distances[a] < distances[b] or distances[a] == distances[b] and a < b
    end)
    return ids
end

-- Sends the arguments of a `do`, if any NPC is near enough to see it.
function hearsay.witness(pos, deed)
    deed.witnesses, deed.t = hearsay.npcs_near(pos), hearsay.now()
    if deed.witnesses[1] then
        hearsay.send("do", deed)
    end
end

local function by_player(player, pos, deed)
    deed.actor = minetest.is_player(player) and player:get_player_name()
    if deed.actor and deed.actor ~= "" then
        hearsay.witness(pos or player:get_pos(), deed)
    end
end

-- "default:oak_wood" is "oak wood". Descriptions will not do, as they hold translation escapes.
local function plain(item)
    return (item:gsub("^.*:", ""):gsub("_", " "))
end

minetest.register_on_dignode(function(pos, node, digger)
    by_player(digger, pos, { task = "dig", objects = { plain(node.name) }, importance = 0.2 })
end)

minetest.register_on_placenode(function(pos, node, placer)
    by_player(placer, pos, { task = "place", objects = { plain(node.name) }, importance = 0.2 })
end)

minetest.register_on_item_eat(function(_, _, food, eater)
    by_player(eater, nil, { task = "eat", objects = { plain(food:get_name()) }, importance = 0.2 })
end)

minetest.register_on_punchplayer(function(victim, hitter)
    local target = victim:get_player_name()
    by_player(hitter, nil, { task = "hit", target = target, importance = 0.7, valence = -0.6 })
end)

-- A kill is the only deed sent, as whoever saw the victim do anything more would take them for alive.
minetest.register_on_dieplayer(function(player, reason)
    local killer = reason and reason.type == "punch" and reason.object
    if minetest.is_player(killer) and killer ~= player then
        local deed = { task = "kill", target = player:get_player_name(), importance = 1, valence = -1, fatal = true }
        by_player(killer, player:get_pos(), deed)
    else
        by_player(player, nil, { task = "die", importance = 0.9 })
    end
end)

-- So that a player who is named after a villager is not taken for them.
minetest.register_on_joinplayer(function(player)
    hearsay.send("entity", { id = player:get_player_name(), kind = "player" })
end)

minetest.register_on_respawnplayer(function(player)
    hearsay.send("entity", { id = player:get_player_name(), dead = false })
end)

-- Minds age, and "today" moves on, even while nothing happens.
minetest.register_globalstep(function()
    local hour = math.floor(hearsay.now() / HOUR)
    if hour ~= hour_told then
        hour_told = hour
        hearsay.advance() -- if it is dropped, the next hour's makes up for it
    end
end)
