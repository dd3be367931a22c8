local function position_of(name)
    local player = minetest.get_player_by_name(name)
    return player and player:get_pos()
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
        local args = { npc = npc, listener = name, question = question }
        local taken, failure = hearsay.request("ask", args, function(result, refusal)
            minetest.chat_send_player(name, result and result.text or refusal.message)
        end)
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
