local function position_of(name)
    local player = minetest.get_player_by_name(name)
    return player and player:get_pos()
end

-- For each player who is online, what they were last talking about with each NPC.
local MOST_THREADS = 32
local threads = {}

minetest.register_on_leaveplayer(function(player)
    threads[player:get_player_name()] = nil
end)

local function thread_of(name, npc)
    for place, each in ipairs(threads[name] or {}) do
        if each.npc == npc then
            return each.thread, place
        end
    end
end

local function keep_thread(name, npc, thread)
    if not minetest.get_player_by_name(name) then
        return
    end
    local _, place = thread_of(name, npc)
    threads[name] = threads[name] or {}
    if place or #threads[name] == MOST_THREADS then
        table.remove(threads[name], place or 1)
    end
    table.insert(threads[name], { npc = npc, thread = thread })
end

local function inquire(name, npc, question)
    local thread = thread_of(name, npc)
    local function hear(result, refusal)
        if not result then
            minetest.chat_send_player(name, refusal.text or refusal.message)
        elseif result.duplicate then
            -- The answer was lost on its way. A query gives it again, with any lie in it.
            local args = { npc = npc, listener = name, question = question, thread = thread }
            hearsay.request("ask", args, hear)
        else
            keep_thread(name, npc, result.thread)
            minetest.chat_send_player(name, result.text ~= "" and result.text or "There is no answer.")
        end
    end
    local args = { npc = name, other = npc, question = question, thread = thread }
    return hearsay.request("inquire", args, hear)
end

minetest.register_chatcommand("ask", {
    params = "<question>",
    description = "Ask the nearest NPC, as in: /ask what did sam do today?",
    privs = { shout = true },
    func = function(name, question)
        local pos = position_of(name)
        local npc = pos and hearsay.npcs_near(pos)[1]
        if question == "" then
            return false
        elseif not npc then
            return false, "There is nobody near enough to ask."
        end
        hearsay.advance()
        local taken, failure = inquire(name, npc, question)
        if not taken then
            return false, failure.message
        end
        return true, hearsay.status().trouble and "Hearsay is out of reach, so the answer will be late."
    end,
})

minetest.register_chatcommand("villager", {
    params = "<name>",
    description = "Put a villager where you stand",
    privs = { server = true },
    func = function(name, villager)
        local pos = position_of(name)
        return pos and villager ~= ""
            and minetest.add_entity(vector.offset(pos, 0, 1, 0), "hearsay:villager", villager) ~= nil
    end,
})

minetest.register_chatcommand("hearsay", {
    params = "[join]",
    description = "Show the link to hearsayd, or join the timeline that its world is now on",
    privs = { server = true },
    func = function(_, word)
        if word == "join" then
            hearsay.join_timeline()
        elseif word ~= "" then
            return false
        end
        local status = hearsay.status()
        local state = status.stale and "On an abandoned timeline; /hearsay join goes on"
            or status.trouble and status.trouble.message
            or "No trouble"
        if status.lost then
            state = state .. ". Earlier, " .. status.lost.message
        end
        return true, ("%s. Queued: %d. Dropped: %d."):format(state, status.queued, status.overflows)
    end,
})
