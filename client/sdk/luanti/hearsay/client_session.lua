-- Delivers each write exactly once, and never holds up a server step.
--
-- One batch is under way at a time, between a `hello` and a `sync`. Writes stay in the outbox until
-- that is answered, and the daemon skips by `seq` those that an earlier batch got through.
-- Between two batches that a write was turned away from, other messages may overtake it.

local http, options, Outbox, Overtaking = ...

local SHUTDOWN_SECONDS = 3
local FIRST_BACKOFF_SECONDS, LONGEST_BACKOFF_SECONDS = 0.05, 2
local BATCH_CALLS = 1024
local MOST_PATIENCE = 64 -- times the timeout
local WRITES = {}
for name in ([[advance announce begin configure context converse do drop entity erase forget
    implant import inquire load merge mingle observe pin relate retire save say see stop
    tell unsave]]):gmatch("%S+") do
    WRITES[name] = true
end
local STALE = {
    code = "stale_timeline",
    message = "somebody else has loaded, dropped or restored the world; to go on from where it "
        .. "now is, use /hearsay join",
}
local OVERTAKEN = { code = "stale_timeline", message = "the game dropped the world while this write was waiting" }

local outbox = Outbox.new(options.queue_bytes)
local client, timeline, receipt, stale, trouble, loss
local on_lost = {}
local last_seq, overflows, batch_calls = 0, 0, BATCH_CALLS
local backoff, resume_at, patience = 0, 0, 1
local overtaking, overtaking_calls = nil, BATCH_CALLS
local drop_ahead -- the latest `drop` that was sent ahead
local in_flight -- {handle, batch, overtakes}

local function seconds()
    return minetest.get_us_time() / 1e6
end

-- The daemon may be holding back the old name's writes, for one that has been thrown away.
local function start_afresh()
    client = "luanti-" .. minetest.encode_base64(SecureRandom():next_bytes(15))
    timeline, receipt, stale = nil, nil, false
end

-- One at a time, because write_json spells an empty table as null, which means "left out".
local function spell_fields(args)
    local fields = {}
    for name, value in pairs(args) do
        local empty = type(value) == "table" and next(value) == nil
        local json = empty and "[]" or assert(minetest.write_json(value))
        fields[#fields + 1] = minetest.write_json(name) .. ":" .. json
    end
    return table.concat(fields, ",")
end

local function post(method, args, callback)
    args = table.copy(args or {})
    local is_write = WRITES[method] or not callback
    assert(not (args.seq or args.client or args.timeline or args.overtake or is_write and args.world),
        "the hearsay mod sets `seq`, `client`, `timeline`, `overtake` and a write's `world` by itself")
    assert(not method:find("subscribe$"), "there are no subscriptions over HTTP")
    if stale then
        return nil, STALE
    end
    args.world = args.world or options.world
    args.seq = is_write and last_seq + 1 or nil
    local entry = { method = method, fields = spell_fields(args), seq = args.seq, callback = callback }
    entry.opens_timeline = method == "load" or method == "drop"
    entry.role, entry.save_name = Overtaking.role_of(method, is_write), args.name or ""
    if not outbox:add(entry, Overtaking.gets_through(entry.role, trouble)) then
        overflows = overflows + 1
        return nil, { code = "overflow", message = "the queue is full, so this message was dropped" }
    end
    last_seq = args.seq or last_seq
    return true
end

-- These give true, or else nil and an error, which is {code, message}. The callback is called in a
-- later step, with the result, or else nil and an error.
function hearsay.send(method, args)
    return post(method, args)
end

function hearsay.request(method, args, callback)
    return post(method, args, assert(callback, "hearsay.request needs a callback"))
end

function hearsay.status()
    return {
        queued = outbox:count(),
        overflows = overflows,
        timeline = timeline,
        stale = stale,
        trouble = trouble,
        lost = loss,
    }
end

-- The callback gets {code, message, seq} when writes that were on the daemon's disk are gone.
function hearsay.register_on_lost(callback)
    table.insert(on_lost, callback)
end

-- Once stale, makes what is sent from now on part of the world's current timeline.
function hearsay.join_timeline()
    if stale then
        start_afresh()
    end
end

local function answer(entry, result, refusal)
    local callback = entry.callback
    entry.callback = nil
    if callback then
        callback(result, refusal)
    elseif refusal then
        minetest.log("warning", ("[hearsay] `%s` was refused: %s"):format(entry.method, refusal.message))
    end
end

local function refuse(entry, refusal)
    outbox:remove(entry)
    answer(entry, nil, refusal)
end

local function back_off(cause)
    if not trouble or trouble.code ~= cause.code then
        minetest.log("warning", "[hearsay] queueing, and will keep trying: " .. cause.message)
    end
    trouble, overtaking = cause, nil
    backoff = math.min(math.max(2 * backoff, FIRST_BACKOFF_SECONDS), LONGEST_BACKOFF_SECONDS)
    resume_at = seconds() + backoff
end

local function hold(cause)
    back_off(cause)
    overtaking = Overtaking.is_passing(cause) and Overtaking.new(outbox, cause) or nil
end

-- The writes that the game's own `drop` overtook were for the world that it has deleted.
local function discard_overtaken(drop)
    for index = outbox.first, drop.index - 1 do
        local entry = outbox[index]
        if entry and entry.seq then
            outbox:remove(entry)
            if entry.callback then
                answer(entry, nil, OVERTAKEN)
            end
        end
    end
end

-- What is queued happened in a future that the world has abandoned.
local function go_stale()
    minetest.log("error", "[hearsay] " .. STALE.message)
    local abandoned = outbox
    outbox, stale, trouble, overtaking, drop_ahead = Outbox.new(options.queue_bytes), true, nil, nil, nil
    for index = abandoned.first, abandoned.last do
        if abandoned[index] and abandoned[index].callback then
            answer(abandoned[index], nil, STALE)
        end
    end
end

local function take_hello_result(result)
    timeline, receipt = timeline or result.timeline, result.receipt
    if drop_ahead and result.timeline_seq == drop_ahead.seq then -- its own answer may have been lost
        discard_overtaken(drop_ahead)
    end
    if not result.lost_after then
        return
    end
    loss = {
        code = "lost",
        message = ("the daemon's data has gone back, as when a backup is restored: whatever this server "
            .. "had synced after its write %d is gone"):format(result.lost_after),
        seq = result.lost_after,
    }
    minetest.log("error", "[hearsay] " .. loss.message)
    for _, callback in ipairs(on_lost) do
        callback(loss)
    end
end

local function take_result(entry, result, is_on_disk)
    if entry.opens_timeline and not result.timeline then -- a duplicate that began none
        return refuse(entry, { code = "connection", message = "the daemon refused this, and its reason was lost" })
    end
    if entry.opens_timeline then
        discard_overtaken(entry)
    end
    if is_on_disk or not entry.seq then
        outbox:remove(entry)
        -- Until a load is on disk, it may have to be sent again from the timeline before it.
        timeline = entry.opens_timeline and result.timeline or timeline
    end
    answer(entry, result)
end

local function take_outcomes(batch, outcomes, overtakes)
    local greeting, confirmation = table.remove(outcomes, 1), table.remove(outcomes)
    if greeting.error then
        return back_off(greeting.error)
    end
    take_hello_result(greeting.result)
    local sync_failure = confirmation.error
    receipt = not sync_failure and confirmation.result.receipt or receipt
    for index, entry in ipairs(batch) do
        local result, refusal = outcomes[index].result, outcomes[index].error
        local is_held = Overtaking.is_passing(refusal) and (entry.seq or entry.method == "sync")
        if entry.through then -- a `drop` has overtaken it
            overtakes = true
        elseif refusal and refusal.code == "stale_timeline" then
            return go_stale()
        elseif is_held and not overtakes then
            batch_calls = 1 -- or each retry would have a whole batch refused
            return hold(refusal)
        elseif not refusal then
            take_result(entry, result, not sync_failure)
        elseif not is_held then
            refuse(entry, refusal)
        end
    end
    if overtakes then
        trouble = outbox:count() > 0 and trouble or nil
        return
    elseif sync_failure then
        return hold(sync_failure)
    end
    overtaking = nil
    trouble, backoff, batch_calls = nil, 0, math.min(4 * batch_calls, BATCH_CALLS)
end

local function take_response(response, batch, overtakes)
    local body = response.succeeded and response.data:find("^[%[{]") and minetest.parse_json(response.data)
    local refusal = body and body.error
    -- A query that reads a whole large world would otherwise be cut off at every try.
    patience = response.timeout and math.min(2 * patience, MOST_PATIENCE) or 1
    if refusal and batch[1] and (response.code == 400 or response.code == 413) then
        -- Some call is too large or is not JSON, so nothing was done. Halving finds which.
        batch_calls, overtaking_calls = math.ceil(#batch / 2), math.ceil(#batch / 2)
        if #batch == 1 then
            overtaking_calls = BATCH_CALLS
            refuse(batch[1], refusal)
        end
    elseif refusal and refusal.code then
        back_off(refusal)
    elseif body and #body == #batch + 2 then
        take_outcomes(batch, body, overtakes)
    else
        back_off({ code = "connection", message = "hearsayd does not answer at " .. options.url })
    end
end

local function spell_call(method, fields)
    return "[" .. minetest.write_json(method) .. ",{" .. fields .. "}]"
end

local function send_batch(batch, overtakes)
    local sender = spell_fields({ world = options.world, client = client, receipt = receipt })
    local calls = { spell_call("hello", sender) }
    -- On each write, because a batch would go on past a `hello` that was refused.
    local routing = "," .. spell_fields({ client = client, timeline = timeline, overtake = overtakes })
    for _, entry in ipairs(batch) do
        drop_ahead = overtakes and entry.opens_timeline and entry or drop_ahead
        calls[#calls + 1] = spell_call(entry.method, entry.fields .. (entry.seq and routing or ""))
    end
    calls[#calls + 1] = spell_call("sync", sender)
    local handle = http.fetch_async({
        url = options.url:gsub("/$", "") .. "/v1/batch",
        method = "POST",
        data = "[" .. table.concat(calls, ",") .. "]",
        timeout = options.timeout * patience,
        extra_headers = { "Expect:", options.token and "Authorization: Bearer " .. options.token },
    })
    in_flight = { handle = handle, batch = batch, overtakes = overtakes }
end

local function step()
    local response = in_flight and http.fetch_async_get(in_flight.handle)
    if response and response.completed then
        local sent = in_flight
        in_flight = nil
        take_response(response, sent.batch, sent.overtakes)
    end
    if in_flight or outbox:count() == 0 then
        return
    elseif seconds() >= resume_at then
        -- The first has no calls of the game's, and only finds out the timeline.
        send_batch(timeline and outbox:batch(batch_calls) or {})
    elseif overtaking then
        local batch = overtaking:batch(overtaking_calls)
        if batch[1] then
            send_batch(batch, true)
        end
    end
end

start_afresh()
minetest.register_globalstep(step)

-- There are no more steps to wait in, and Lua cannot sleep.
minetest.register_on_shutdown(function()
    local deadline = seconds() + SHUTDOWN_SECONDS
    while outbox:count() > 0 and seconds() < deadline do
        step()
    end
    if outbox:count() > 0 then
        minetest.log("error", ("[hearsay] %d messages may not have reached the daemon"):format(outbox:count()))
    end
end)
