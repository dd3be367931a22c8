-- Which messages go ahead while the daemon is turning a write away: queries, and what makes room.

local ROLES = {
    advance = "frees_memory", configure = "frees_memory", retire = "frees_memory",
    unsave = "unsave", drop = "drop",
    save = "uses_save", load = "uses_save",
    backup = "copies", export = "copies",
    sync = "in_turn", checkpoint = "in_turn", digest = "in_turn",
}

local Overtaking = {}
Overtaking.__index = Overtaking

function Overtaking.role_of(method, is_write)
    return ROLES[method] or is_write and "in_turn" or "query"
end

-- Whether it asks for the write to be sent again later.
-- An `erase` that has been applied names its field.
function Overtaking.is_passing(trouble)
    return trouble ~= nil
        and (trouble.code == "overloaded" or (trouble.code == "storage_failed" and trouble.field ~= "id"))
end

-- Unless an earlier call stands in its way.
function Overtaking.gets_through(role, trouble)
    if not Overtaking.is_passing(trouble) then
        return false
    elseif role == "frees_memory" then -- the limit on worlds names its field
        return trouble.code == "overloaded" and trouble.field ~= "world"
    end
    return role == "query" or role == "unsave" or role == "drop"
end

-- One walk over the outbox, between two tries of the held write.
function Overtaking.new(outbox, trouble)
    local frees_memory = Overtaking.gets_through("frees_memory", trouble)
    local walk = { outbox = outbox, walked = 0, frees_memory = frees_memory, frees_disk = true, needed_saves = {} }
    return setmetatable(walk, Overtaking)
end

-- Nothing may change what a waiting call is to keep, or land on the timeline before its own.
function Overtaking:may_go(entry)
    local role = entry.role
    local goes = role == "query"
        or role == "frees_memory" and self.frees_memory
        or role == "unsave" and self.frees_disk and not self.needed_saves[entry.save_name]
        or role == "drop" and self.frees_disk and not self.passed_load
    if role == "uses_save" then
        self.frees_memory, self.passed_load = false, self.passed_load or entry.opens_timeline
        self.needed_saves[entry.save_name] = true
    elseif role == "drop" or role == "copies" then
        self.frees_memory, self.frees_disk = false, false
    end
    return goes
end

-- The next entries to send ahead, up to `most` of them.
function Overtaking:batch(most)
    local outbox, batch = self.outbox, {}
    self.walked = math.max(self.walked, outbox.first - 1)
    while #batch < most and self.walked < outbox.last do
        self.walked = self.walked + 1
        local entry = outbox[self.walked]
        if entry and self:may_go(entry) then
            batch[#batch + 1] = entry
        end
    end
    return batch
end

return Overtaking
