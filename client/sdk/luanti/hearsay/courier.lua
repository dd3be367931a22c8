-- Delivers each write exactly once, and never holds up a server step.
--
-- One batch is under way at a time, and ends in a `sync`. Writes stay in the outbox until that is
-- answered, and the daemon skips by `seq` those that an earlier batch got through.

local http, options, Outbox = ...

local TIMEOUT_SECONDS, SHUTDOWN_SECONDS = 10, 3
local FIRST_REST_SECONDS, LONGEST_REST_SECONDS = 0.05, 2
local BATCH_CALLS = 1024
local WRITES = {}
for name in ([[advance begin configure context converse do drop entity erase forget implant import
    load observe relate retire save see stop tell unsave]]):gmatch("%S+") do
    WRITES[name] = true
end
local STALE = {
    code = "stale_timeline",
    message = "somebody else has loaded or dropped the world; to go on from where it now is, "
        .. "use /hearsay join",
}

local outbox = Outbox.new(options.queue_bytes)
local client, timeline, stale, trouble
local last_seq, overflows, batch_calls = 0, 0, BATCH_CALLS
local rest, resume_at = 0, 0
local flight -- {handle, batch}; a `hello` has no batch

local function seconds()
    return minetest.get_us_time() / 1e6
end

-- The daemon may be holding back the old name's writes, for one that has been thrown away.
local function start_afresh()
    client = "luanti-" .. minetest.encode_base64(SecureRandom():next_bytes(15))
    timeline, stale = nil, false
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
    assert(not (args.seq or args.client or args.timeline or is_write and args.world),
        "the hearsay mod sets `seq`, `client`, `timeline` and a write's `world` by itself")
    assert(not method:find("subscribe$"), "there are no subscriptions over HTTP")
    if stale then
        return nil, STALE
    end
    args.world = args.world or options.world
    args.seq = is_write and last_seq + 1 or nil
    local parcel = { method = method, fields = spell_fields(args), seq = args.seq, callback = callback }
    parcel.alone = method == "load"
    if not outbox:add(parcel) then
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
    return { queued = outbox:count(), overflows = overflows, timeline = timeline, stale = stale, trouble = trouble }
end

-- Once stale, makes what is sent from now on part of the world's current timeline.
function hearsay.join_timeline()
    if stale then
        start_afresh()
    end
end

local function answer(parcel, result, refusal)
    local callback = parcel.callback
    parcel.callback = nil
    if callback then
        callback(result, refusal)
    elseif refusal then
        minetest.log("warning", ("[hearsay] `%s` was refused: %s"):format(parcel.method, refusal.message))
    end
end

local function refuse(parcel, refusal)
    parcel.through = true
    answer(parcel, nil, refusal)
end

local function pause(cause)
    if not trouble or trouble.code ~= cause.code then
        minetest.log("warning", "[hearsay] queueing, and will keep trying: " .. cause.message)
    end
    trouble = cause
    rest = math.min(math.max(2 * rest, FIRST_REST_SECONDS), LONGEST_REST_SECONDS)
    resume_at = seconds() + rest
end

-- What is queued happened in a future that the world has abandoned.
local function go_stale()
    minetest.log("error", "[hearsay] " .. STALE.message)
    local abandoned = outbox
    outbox, stale, trouble = Outbox.new(options.queue_bytes), true, nil
    for index = abandoned.first, abandoned.last do
        if abandoned[index].callback then
            refuse(abandoned[index], STALE)
        end
    end
end

-- A `hello` is said first of all, and then only if this game's own `load` may be on disk. A new
-- timeline that the load's answer did not name could be somebody else's.
local function take_welcome(refusal, welcome)
    if refusal then
        return pause(refusal)
    end
    local load = timeline and outbox[outbox.first]
    local used_up = load and welcome.last_seq >= load.seq
    if load and welcome.timeline ~= timeline and not (used_up and welcome.timeline == load.led_to) then
        return go_stale()
    end
    if used_up and welcome.timeline == timeline then
        refuse(load, { code = "connection", message = "the daemon refused this, and its reason was lost" })
    end
    timeline = welcome.timeline
    if load then
        load.in_doubt, load.led_to = false, nil
    end
end

local function take_outcomes(batch, outcomes)
    local sync_failure = outcomes[#batch + 1].error
    for index, parcel in ipairs(batch) do
        local result, refusal = outcomes[index].result, outcomes[index].error
        local code = refusal and refusal.code
        if code == "stale_timeline" then
            return go_stale()
        elseif (code == "overloaded" or code == "storage_failed") and (parcel.seq or parcel.method == "sync") then
            batch_calls = 1 -- or each retry would have a whole batch refused
            return pause(refusal)
        elseif refusal then
            refuse(parcel, refusal)
        else
            parcel.through = not (parcel.seq and sync_failure)
            if parcel.method == "load" then
                parcel.led_to = result.timeline or parcel.led_to
                timeline = parcel.through and parcel.led_to or timeline
            end
            answer(parcel, result)
        end
    end
    if sync_failure then
        return pause(sync_failure)
    end
    trouble, rest, batch_calls = nil, 0, math.min(4 * batch_calls, BATCH_CALLS)
end

local function take_response(response, batch)
    local body = response.succeeded and response.data:find("^[%[{]") and minetest.parse_json(response.data)
    local refusal = body and body.error
    if refusal and batch and (response.code == 400 or response.code == 413) then
        -- Some call is too large or is not JSON, so nothing was done. Halving finds which.
        batch_calls = math.ceil(#batch / 2)
        if #batch == 1 then
            refuse(batch[1], refusal)
        end
    elseif refusal and refusal.code then
        pause(refusal)
    elseif body and batch and #body == #batch + 1 then
        take_outcomes(batch, body)
    elseif body and not batch and #body == 2 then
        take_welcome(body[1].error or body[2].error, body[2].result)
    else
        pause({ code = "connection", message = "hearsayd does not answer at " .. options.url })
    end
    outbox:trim()
end

local function launch(data, batch)
    local handle = http.fetch_async({
        url = options.url:gsub("/$", "") .. "/v1/batch",
        method = "POST",
        data = data,
        timeout = TIMEOUT_SECONDS,
        extra_headers = { "Expect:", options.token and "Authorization: Bearer " .. options.token },
    })
    flight = { handle = handle, batch = batch }
end

local function send_batch()
    local batch, calls = outbox:batch(batch_calls), {}
    -- On each write, because a batch would go on past a `hello` that was refused as stale.
    local routing = "," .. spell_fields({ client = client, timeline = timeline })
    for index, parcel in ipairs(batch) do
        local method = minetest.write_json(parcel.method)
        calls[index] = "[" .. method .. ",{" .. parcel.fields .. (parcel.seq and routing or "") .. "}]"
        parcel.in_doubt = parcel.method == "load"
    end
    launch("[" .. table.concat(calls, ",") .. ',["sync",{}]]', batch)
end

local function step()
    local response = flight and http.fetch_async_get(flight.handle)
    if response and response.completed then
        local batch = flight.batch
        flight = nil
        take_response(response, batch)
    end
    local first = outbox[outbox.first]
    if flight or not first or seconds() < resume_at then
        return
    elseif not timeline or first.in_doubt then
        -- After a `sync`, so that `last_seq` counts a load that was applied and not yet on disk.
        launch('[["sync",{}],["hello",{' .. spell_fields({ world = options.world, client = client }) .. "}]]")
    else
        send_batch()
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
