# Every rule of Hearsay, at its default. Copy the ones that you want to change into a file for
# `hearsayd --rules`; rules.md says how. A world keeps the (fixed) rules that it had at its first
# `t`, and an archetype can change the (personal) ones. `./run docs` generates this file.

# Seeds the world's dice. From -9007199254740992 to 9007199254740992. (fixed)
seed: 0

# How far ahead of the clock a `t` or `end` may be, and how long a task stack stays open. From 1 to
# 1000000000.
max_jump_days: 30

# How far `advance` may go without `force`, if that is more than `max_jump_days`. From 1 to
# 1000000000.
max_skip_days: 3660

calendar:
  # Ticks in a day. From 1 to 100000000000000. (fixed)
  day_length: 86400
  # The days of a week, up to 32. A calendar week starts on the first. (fixed)
  weekdays: ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
  # The weekday of `t = 0`: its name, or its place counted from 0. From 0 to 31. (fixed)
  first_weekday: 0
  # Up to 12 parts of the day, each `[from, to]` in hours. Parts that cover the whole day replace
  # the defaults; fewer are added to them. (fixed)
  parts:
    morning: [5, 12]
    afternoon: [12, 18]
    evening: [18, 22]
    night: [22, 5]
  # The months of a year, up to 32.
  months: ["January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December"]
  # The days in each month. A shorter list repeats, so one number does for all.
  month_days: [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
  # The month that starts at `t = 0`, in the year 1. If empty, the first.
  first_month: ""
  # Up to 8 seasons, which share the months equally.
  seasons: ["spring", "summer", "autumn", "winter"]
  # The month in which the first season starts. If empty, March if there is one, and otherwise the
  # first.
  seasons_from: ""

# The date of `t = 0`, such as "2012-11-05". With it, twelve months have their real lengths and
# years their real numbers. `hearsay import` sets it.
epoch: ""

episodes:
  # The importance of a deed that gives none. From 0 to 1.
  importance: 0.3
  # The longest gap across which a parent continues or a repeat is counted. From 0 to 1440.
  continue_minutes: 1

forgetting:
  # `gradual` forgets by importance and age. `paper` drops the bottom level of each day's episodes
  # on its night, and nothing else. (personal)
  mode: "gradual"
  # An episode goes when its retention falls below this. 0 turns gradual forgetting off. From 0 to
  # 1. (personal)
  threshold: 0.08
  # A top-level episode this important is kept for good. From 0 to 1. (personal)
  landmark: 0.9

attention:
  # How many objects one `see` lets through. From 0 to 1024. (personal)
  per_look: 1
  # The salience of an object that was given none. From 0 to 1000. (personal)
  salience: 0.3
  # The least saliency that draws the eye. What is looked for needs none. From 0 to 2000. (personal)
  threshold: 0.1
  # How long an item stays in a short-term field. From 0 to 1440. (personal)
  minutes: 5

timing:
  # If false, no more activities go into chronobags. (personal)
  chronobags: true
  # `uncommon` leaves commonplace activities out of day bags. (personal)
  day_bags: "all"
  day:
    # How many day bags are kept. From 1 to 64. (personal)
    kept: 14
    # What a night leaves of each weight in a day bag. From 0 to 1. (personal)
    factor: 0.95
    # A link that is then weaker than this goes. From 0 to 1. (personal)
    threshold: 0.32
  pair:
    # How many bags of two days are kept. From 1 to 64. (personal)
    kept: 14
    # As for a day bag. From 0 to 1. (personal)
    factor: 0.95
    # As for a day bag. From 0 to 1. (personal)
    threshold: 0.32
  week:
    # How many week bags are kept. From 1 to 64. (personal)
    kept: 8
    # As for a day bag, up to the week's last night. From 0 to 1. (personal)
    factor: 0.95
    # The same, after that night. From 0 to 1. (personal)
    closed_factor: 0.99
    # As for a day bag. From 0 to 1. (personal)
    threshold: 0.32
  usual:
    # What a night leaves of each count in `usual`. From 0 to 1. (personal)
    factor: 0.95
    # A count that is then lower than this goes. From 0 to 1000000. (personal)
    threshold: 0.32
  # The slope of the sigmoid that weights follow. From 0.01 to 10. (personal)
  slope: 0.75
  # What one storing adds to a link, before the sigmoid. From 0.01 to 10. (personal)
  gain: 0.5
  # What it adds for importance above the next rule. From 0 to 100. (personal)
  importance_gain: 3
  # The importance that adds nothing. From 0 to 1. (personal)
  plain_importance: 0.3
  # A task's `commonplace` is 1 - exp(-count / this). From 0.001 to 1000000. (personal)
  commonplace_scale: 5
  # From this on, an activity is commonplace. From 0 to 1. (personal)
  commonplace: 0.5
  # Each NPC learns its own times of day, for 19 kB more. (personal)
  learn: false
  # The learning rate, for a step each quarter hour. From 0 to 10. (personal)
  rate: 0.3
  # How much one concept can learn of the clock. From 0 to 24. (personal)
  clock_budget: 2
  # How much it can learn of contexts. From 0 to 19. (personal)
  context_budget: 1.7
  # Tasks that are a context while they last. With none here or in `timing.after`, each NPC takes
  # its top-level tasks for both.
  during: []
  # Tasks that are a context for a while after they end.
  after: []
  # How long that while is. From 0 to 24. (personal)
  after_hours: 1

beliefs:
  # Scales the chance of every memory error. 0 turns them off. From 0 to 1000000. (personal)
  fallibility: 1
  # Scales the chance of a lie in conversation. 0 turns new ones off. From 0 to 1000000. (personal)
  lying: 1
  # An observation takes over at once. If false, it must outweigh the belief like any evidence.
  # (personal)
  eyes_win: true
  # What takes over at once cuts each rival to this share of its own strength, at most. From 0 to 1.
  # (personal)
  rival_share: 0.5
  # What a night leaves of the strength of evidence. From 0 to 1. (personal)
  decay: 0.95
  # The chance of noticing an attribute, at salience 1. From 0 to 1000000. (personal)
  notice_chance: 0.75
  # The volatility of an attribute that gives none. From 0 to 1000000.
  volatility: 0.1
  # A belief resists errors at least as well as its peak strength over this. From 1 to 1000000.
  # (personal)
  peak_divisor: 20
  # The share of memory errors that are mutations. From 0 to 1. (personal)
  mutation: 0.2
  # The share that are transferences. The rest forget. From 0 to 1. (personal)
  transference: 0.1
  # The nightly chance of inventing a forgotten attribute. From 0 to 1. (personal)
  confabulation: 0.005
  # How long whereabouts last at most. From 0 to 1000000.
  whereabouts_days: 14
  # After so long, an NPC thinks it as likely as not that an attribute has changed. From 0.001 to
  # 1000000000. (personal)
  change_hours: 12

# By name, an attribute's `salience` (1), `volatility`, `visible` (true), `lasting` (false) if it
# cannot change, `boast` (false) if people lie about their own, and `mutates_to`: for each value, a
# map from others to their weights.
attributes:
  whereabouts: {"volatility": 0.5}
  dead: {"salience": 3, "volatility": 0}
  identity: {"salience": 3, "volatility": 0, "lasting": true}
  birthplace: {"lasting": true}
  eyes: {"lasting": true}
  race: {"lasting": true}
  sex: {"lasting": true}
  species: {"lasting": true}
  job: {"boast": true}
  occupation: {"boast": true}
  rank: {"boast": true}
  wealth: {"boast": true}

evidence:
  # The strength of what an NPC knows of itself. From 0 to 1000000. (personal)
  reflection: 1000
  # The strength of an observation, and of a belief that is told with conviction 1. From 0.001 to
  # 1000000. (personal)
  observation: 20
  # The strength of an implant that gives none. From 0 to 1000000. (personal)
  implant: 20
  # The strength of hearsay, before trust and conviction. From 0 to 1000000. (personal)
  statement: 5
  # The strength of a mutation, transference or confabulation. From 0 to 1000000. (personal)
  error: 3
  # What saying a thing adds to the teller's own belief. From 0 to 1000000. (personal)
  retelling: 2
  # Trust is this to the power of regard. From 1 to 1000. (personal)
  trust_base: 3
  # A speaker whose regard is below this is distrusted. From -1 to 1. (personal)
  distrust: -0.2
  # The least strength of somebody's word that they have changed. From 0 to 1000000. (personal)
  own_word: 15
  # The most that one voice counts against the sight of a grave deed, as a share of that. From 0 to
  # 1. (personal)
  one_voice: 0.4
  # The conviction of the weakest belief. From 0 to 1000000. (personal)
  least_conviction: 0.25
  # The conviction of the strongest. From 0 to 1000000. (personal)
  most_conviction: 1.5

salience:
  # What each kind of relation adds to a subject's salience. Others add nothing.
  kinds:
    acquaintance: 0.5
    neighbour: 1.25
    neighbor: 1.25
    coworker: 1.5
    friend: 2
    enemy: 2
    family: 2
    partner: 5
  # The weight of liking or disliking the subject. From 0 to 1000000.
  affinity: 2
  # The weight of romance. From 0 to 1000000.
  romance: 3
  # The weight of the subject's prestige. From 0 to 1000000.
  prestige: 2
  # What being the NPC's own `home` or `workplace` adds. From 0 to 1000000.
  own_place: 2

conversation:
  # The fewest topics. From 0 to 64.
  least_topics: 2
  # Topics for each unit of the speakers' extroversion and liking. From 0 to 16.
  topics_factor: 2
  # The extroversion of an NPC that was given none. From 0 to 1.
  extroversion: 0.5
  # The most attributes that a speaker gives on a topic. From 1 to 16. (personal)
  attributes: 3
  # How long a changed belief is news. From 0 to 1000000.
  news_days: 3
  # Multiplies the score of a subject that is news. From 0 to 1000000.
  news_factor: 2
  # How long a pair remember covering a subject. From 0 to 1000000.
  repeat_days: 3
  # Multiplies the score of such a subject. From 0 to 1.
  repeat_factor: 0.2
  # The chance that a speaker lies on a topic. From 0 to 1. (personal)
  lie_chance: 0.002
  # What the deepest dislike of the hearer adds to that. From 0 to 1. (personal)
  spite: 0.18
  # The chance of lying about one's own `boast` attribute. From 0 to 1. (personal)
  vanity: 0.03
  # The chance of denying a grave misdeed to one who knows. From 0 to 1. (personal)
  denial: 0.5
  # The same for a misdeed of the closest friend. From 0 to 1. (personal)
  shielding: 0.3
  # The chance of blaming a misdeed on the worst enemy. From 0 to 1. (personal)
  slander: 0.1
  # The importance of being asked about somebody. From 0 to 1.
  asked: 0.4
  # In `mingle`, the pull of all strangers together, where the closest tie pulls with 1. From 0 to
  # 1000000.
  strangers: 0.5
  # The chance that one of `nearby` overhears a topic. From 0 to 1.
  eavesdropping: 0.05

rumours:
  # The least importance at which a deed is volunteered. From 0 to 1. (personal)
  importance: 0.4
  # What a night leaves of the urge to tell a deed. From 0 to 1. (personal)
  interest: 0.8
  # The most deeds that a speaker tells in a conversation. From 0 to 16. (personal)
  per_conversation: 5
  # The least regard at which a secret is told. From 0 to 1. (personal)
  secret_affinity: 0.7
  # The share of a deed's importance that reaches its hearer. From 0 to 1. (personal)
  fading: 0.8
  # Scales the nightly chance of blaming a look-alike. From 0 to 1. (personal)
  transference: 0.01
  # The chance of holding back a misdeed of somebody close. From 0 to 1. (personal)
  loyalty: 0.9

speech:
  # The importance of a line that gives none. From 0 to 1.
  importance: 0.3
  # The same for a note. From 0 to 1.
  note_importance: 0.5
  # A line fades as if its importance were multiplied by 1 + this * (its new words)^2. From 0 to 10.
  # (personal)
  novelty: 2

opinion:
  # Multiplies the weight of a deed that was only heard of. From 0 to 1000000. (personal)
  hearsay: 0.5
  # Multiplies the weight of a deed done to the NPC itself. From 0 to 1000000. (personal)
  target: 2
  # The share of a forgotten deed's weight that stays. From 0 to 1. (personal)
  residue: 0.5
  # What a night leaves of that residue. From 0 to 1. (personal)
  residue_decay: 0.99
  # A misdeed is small if its valence times importance is less. From 0 to 1. (personal)
  grave: 0.25
  # The same for a good deed. From 0 to 1. (personal)
  great: 0.6
  # The most that all small good deeds weigh together, and likewise all small misdeeds. From 0 to
  # 1000000. (personal)
  small_deeds: 0.4
  # How close each kind of relation is. Others count as 0. From -1 to 1.
  ties:
    partner: 1
    spouse: 1
    husband: 1
    wife: 1
    lover: 1
    family: 1
    parent: 1
    mother: 1
    father: 1
    child: 1
    son: 1
    daughter: 1
    sibling: 0.8
    brother: 0.8
    sister: 0.8
    friend: 0.5
    coworker: 0.15
    neighbour: 0.15
    neighbor: 0.15
    rival: -0.4
    enemy: -0.8
  # The share of a deed's weight for each of those `with` it. From 0 to 1. (personal)
  accomplice: 0.75
  # The share of a misdeed's weight that amends cancel. From 0 to 1. (personal)
  amends: 0.8
  # Regard is affinity, plus this times the opinion's score. From 0 to 1000000. (personal)
  sway: 1
  # How bad a caught lie is, as a valence. 0 turns catching off. From 0 to 1. (personal)
  lie: 0.5
  # The share of that for a speaker who may have meant well. From 0 to 1. (personal)
  slip: 0.25

# How answers are worded: `tasks`, `objects`, `parts`, `weekdays`, `months`, `seasons`,
# `attributes`, and the joining `words`, whose defaults `configure` shows. See words.md.
phrases:
  tasks: {}
  objects: {}
  parts: {}
  weekdays: {}
  months: {}
  seasons: {}
  attributes: {}
  words:
    I: "I"
    me: "me"
    my: "my"
    myself: "[myself|themselves]"
    you: "you"
    you_object: "you"
    your: "your"
    yourself: "yourself"
    he: "he"
    him: "him"
    his: "his"
    himself: "himself"
    she: "she"
    her: "her"
    her_own: "her"
    herself: "herself"
    their: "their"
    possessive: "{name}'s"
    possessive_plural: "{name}'"
    someone: "someone"
    something: "something"
    somewhere: "somewhere"
    people: "people"
    things: "things"
    the: "the {name}"
    namesake: "the other {name}"
    another: "another {name}"
    own_affairs: "their own affairs"
    a: "a {name}"
    an: "an {name}"
    comma: "{first}, {next}"
    and: "{first} and {last}"
    comma_and: "{first}, and {last}"
    others: "{count} others"
    numbers: "one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve"
    quote: "\"{text}\""
    sentence: "{text}."
    between_sentences: " "
    did_task: "did {name}"
    do_task: "do {name}"
    doing_task: "doing {name}"
    does_task: "[do|does|do] {name}"
    did_lie: "lied to {who} about {what}"
    do_lie: "lie to {who} about {what}"
    doing_lie: "lying to {who} about {what}"
    does_lie: "[lie|lies|lie] to {who} about {what}"
    did_mislead: "misled {who} about {what}"
    do_mislead: "mislead {who} about {what}"
    doing_mislead: "misleading {who} about {what}"
    does_mislead: "[mislead|misleads|mislead] {who} about {what}"
    deed: "{task} {target} {using} {with} {place} {during} {often} {why}"
    target: "{name}"
    to_target: "to {name}"
    with_tool: "with {things}"
    using: "using {things}"
    namely: "({things})"
    with: "with {people}"
    at_place: "at {place}"
    in_place: "in {place}"
    on_place: "on {place}"
    at_home: "at home"
    while: "while {doing}"
    in_order_to: "to {do}"
    for_deed: "for {reason}"
    because: "because {reason}"
    because_of: "because of {reason}"
    out_of: "out of {reason}"
    because_was: "because {I} [was|was|were] {reason}"
    today: "today"
    yesterday: "yesterday"
    tonight: "tonight"
    last_night: "last night"
    part: "{part}"
    this_part: "this {part}"
    yesterday_part: "yesterday {part}"
    that_part: "that {part}"
    in_part: "in the {part}"
    at_part: "at {part}"
    on_day: "on {day}"
    on_day_part: "on {day} {part}"
    on_day_last_week: "on {day} last week"
    on_day_that_week: "on the {day}"
    this_week: "this week"
    last_week: "last week"
    days_ago: "about {count} days ago"
    weeks_ago: "about {count} weeks ago"
    months_ago: "about {count} months ago"
    year_ago: "about a year ago"
    years_ago: "about {count} years ago"
    long_ago: "a long time ago"
    then: "then"
    after_that: "after that"
    later: "later"
    meanwhile: "around the same time"
    days: "about {count} days"
    weeks: "about {count} weeks"
    months: "about {count} months"
    year: "about a year"
    years: "about {count} years"
    the_day: "the day"
    few_days: "a few days"
    next_day: "the next day"
    length_later: "{length} later"
    in_month: "{when}, in {month}"
    in_season: "{when}, in the {season}"
    by_landmark: "{when}, {anchor}"
    landmark: "{who} {did}"
    before_landmark: "{length} before {landmark}"
    after_landmark: "{length} after {landmark}"
    just_before: "just before {landmark}"
    just_after: "just after {landmark}"
    every_day: "every day"
    every_part: "every {part}"
    most_days: "most days"
    most_parts: "most {parts}"
    some_parts: "some {parts}"
    often_each_day: "several times a day"
    often_each_week: "a few times a week"
    every_week: "every week"
    now_and_then: "now and then"
    much_of_the_day: "for much of the day"
    again: "again"
    twice: "twice"
    times: "{count} times"
    many_times: "again and again"
    did: "{when} {who} {did}"
    doing_now: "right now {I} [am|is|are] {doing}"
    lately: "lately {I} [have|has|have] been {doing}"
    spell_going: "for {length} {who} [have|has|have] been {doing}"
    spell_ended: "for {length}, until {until}, {who} {did}"
    spell_then: "in those days {who} {did}"
    besides: "besides that, {I} {did}"
    also: "{I} also {did}"
    saw: "{when} {I} saw {who} {do}"
    told: "{source} told {me} that {who} {did} {when}"
    also_told: "{source} also said that {who} {did} {when}"
    overheard: "{I} overheard {source} say that {who} {did} {when}"
    confided: "{source} told {me} about {doing} {when}"
    steps: "{text}: {I} {did}"
    steps_briefly: "{text}, {doing}"
    steps_so_far: "{text}, after {doing}"
    more_steps: "{I} would also {do}"
    but: "but {text}"
    hazy: "{text}, if {I} [remember|remembers|remember] rightly"
    blended: "{when} {I} {did}, though the days run together"
    with_text: "{text}: {quote}"
    secret: "{text}, which is a secret"
    said_to: "{who} told {whom} {when}"
    said_aloud: "{who} said {when}"
    noted: "{I} noted {when}"
    in_secret: "{text}, as a secret"
    accomplice: "{text}, and {who} had a hand in it"
    amended: "{text}, but {amends}"
    amends: "{who} [have since|has since|have since|later] made amends by {doing}"
    nothing: "{I} [don't|doesn't|don't] remember anything about that"
    nothing_then: "{I} [don't|doesn't|don't] remember anything from then"
    nothing_at_all: "{I} [don't|doesn't|don't] remember anything"
    fact: "{who} {facts}"
    is: "[am|is|are|was|were] {value}"
    is_not: "[am|is|are|was|were] not {value}"
    has: "[have|has|have|had] {things}"
    attribute: "{whose} {attribute} [is|is|are|was|were] {value}"
    attribute_includes: "{whose} {attribute} [include|include|include|included] {value}"
    is_dead: "[am|is|are] dead"
    is_alive: "[am|is|are] alive"
    is_really: "[am|is|are|was|were] really {who}"
    unsure: "{I} [think|thinks|think] {text}"
    hearsay: "{source} told {me} that {text}"
    relation: "{who} [am|is|are|was|were] {my} {kind}"
    family: "{who} [am|is|are|was|were] family"
    feeling_for: "{text}, {my} {kind}"
    feeling_for_family: "{text}, who [is|is|is|was] family"
    loves: "{I} [am|is|are|was|were] in love with {who}"
    likes: "{I} [am|is|are|was|were] fond of {who}"
    dislikes: "{I} [don't|doesn't|don't|didn't] get on with {who}"
    admires: "{I} [think|thinks|think|thought] the world of {who}"
    approves: "{I} [think|thinks|think|thought] well of {who}"
    indifferent: "{I} [have|has|have|had] no strong feelings about {who}"
    disapproves: "{I} [don't|doesn't|don't|didn't] think much of {who}"
    despises: "{I} [think|thinks|think|thought] very badly of {who}"
    forgot_why: "{text}, though {I} can't remember why"
    last_saw: "{I} last saw {what} {place} {when}"
    noticed: "{when} {I} saw {what} {place}"
    heard_was: "{I} heard that {what} had been {place} {when}"
    state: "{text}, {state} at the time"
    unknown: "{I} [don't|doesn't|don't] know anything about that"
    declined: "{I} can't tell you anything about that"
    was_at: "{who} [was|was|were] {place} {when}"
    saw_nothing: "{I} [don't|doesn't|don't] remember seeing anyone do anything"
    heard_nothing: "{I} [don't|doesn't|don't] remember hearing any news"
    last_did: "{I} last {did} {when}"
    usually: "{when} {I} usually {does}"
    usually_then: "{I} usually {does} {when}"
    sometimes: "{when} {I} sometimes {does}"
    no_habit: "{I} [have|has|have] no particular habits {when}"
    unknown_place: "{I} [don't|doesn't|don't] know where to look"
    before_that: "before that, {I} saw {what} {place}"
    reason: "{when} {I} {did} {why}"
    deeper_reason: "{I} did it {why}"
    no_reason: "{when} {I} {did}, for no reason that {I} can remember"
    own_eyes: "nobody had to tell {me}"
    never: "{I} [don't|doesn't|don't] remember doing that"
    nobody_told: "{I} [don't|doesn't|don't] remember being told about that"
    rival: "but {source} said that it was {who}"
    unknown_person: "{I} [don't|doesn't|don't] know anybody by that name"
    no_news_of: "{I} [don't|doesn't|don't] know what {who} did"
    not_known: "not that {I} [know|knows|know] of"
    presumed: "as far as {I} [know|knows|know], {text}"
    unknown_reason: "{I} [don't|doesn't|don't] know why"
    ask_them: "{I} can't speak for {who}"
    yes: "yes"
    no: "no"
    once: "once"
    not_then: "{I} [don't|doesn't|don't] remember that happening then"
    it_was_before: "before"
    it_was_after: "after"
    mostly_at: "by day {I} [am|is|are] mostly {place}"
    not_quite: "that is not quite what {I} [know|knows|know]"
    not_seen: "{I} [don't|doesn't|don't] remember seeing them"
    not_met: "{I} [don't|doesn't|don't] believe that we have met"
    nothing_more: "that is all that {I} [know|knows|know]"
    cannot_say: "{I} couldn't say"
    nothing_to_tell: "there is nothing to tell about that"
    unknown_one: "{I} [don't|doesn't|don't] know of any such person"
    unknown_where: "{I} [don't|doesn't|don't] remember where"
    unknown_landmark: "{I} [don't|doesn't|don't] know when that was"
    unknown_knowers: "{I} couldn't say who else knows"
    no_company: "{I} [don't|doesn't|don't] remember anybody else taking part"
    were_there: "{people} [was|was|were] there too"
    have_told: "{I} [have|has|have] told {people}"
    your_name: "you are {name}"
    this_much: "{I} [am|is|are] not sure, but {I} [know|knows|know] this"
    no_witnesses: "{I} saw nobody else there"
    not_there: "{I} [was|was|were] not there"
    told_nothing: "{I} [don't|doesn't|don't] remember telling them anything"
    spoke: "{when} {I} spoke with {who}"
    no_news: "{I} [have|has|have] no news"
    nobody_special: "nobody in particular"
    also_these: "there [was|was|were] also {names}"
    also_there: "it also happened {places}"
    went_round: "{when} {I} [was|was|were] {places}"
    remembered_times: "{times}, as far as {I} [remember|remembers|remember]"
    its_words: "it went like this: {quote}"
    my_name: "{I} [am|is|are] {name}"
    their_name: "that is {name}"
    remembers_you: "{I} [remember|remembers|remember] you, {name}"
    hello: "hello"
    hello_again: "hello, {name}"
    welcome: "you are welcome"
    thanks: "thank you"
    goodbye: "goodbye"
    puzzled: "{I} [don't|doesn't|don't] follow you"
    puzzled_by_name: "{I} [am|is|are] not sure whom you mean"
    puzzled_by_namesakes: "{I} [know|knows|know] several by that name"
    knowers: "in all, {count} people know of it"
    nobody_else: "nobody else knows of it"
    witnesses: "{people} saw it happen"
    heard_from: "{people} heard it from {source}"
    blames: "{people} [think|thinks|think] that it was {who}"
    believers: "{people} [think|thinks|think] that {text}"
    nobody_knows: "nobody knows about that"

limits:
  # Episodes in one mind. The weakest make room. From 1 to 1000000.
  episodes: 20000
  # Lines and notes in one mind. The weakest make room. From 1 to 1000000.
  lines: 20000
  # Pinned episodes, lines and facets in one mind. From 0 to 100000.
  pinned: 1000
  # Sightings in one mind, and pairs of an object and a task that it has served. The faintest make
  # room. From 1 to 100000.
  sightings: 2048
  # Storings behind one mind's chronobags. The oldest leave the bags, and stay in `usual`. From 1 to
  # 1000000.
  storings: 32768
  # Different activities among those. From 1 to 100000.
  activities: 4096
  # Links in `usual` from before the oldest bag. The weakest make room. From 1 to 100000.
  habits: 4096
  # Long habits that one NPC keeps after their deeds have faded, with a third as many again on
  # trial. The weakest make room. From 0 to 1024.
  routines: 36
  # Names in `states` or `goals`. From 0 to 1024.
  levels: 64
  # Facets in one mind, forgotten ones included. The weakest make room. From 1 to 1000000.
  facets: 20000
  # Pieces of evidence that a value lists: its first and its latest. From 2 to 16.
  evidence: 5
  # Relations of one NPC. From 0 to 100000.
  relations: 10000
  # People of whom one NPC keeps a residue of opinion. The faintest makes room. From 1 to 100000.
  residues: 4096
  # Its latest lies that an NPC remembers. From 0 to 4096.
  lies: 256
  # The latest hearers of one deed that an NPC remembers having told. From 1 to 4096.
  told: 256
  # An NPC's notes of who has seen or been told its secrets and misdeeds, or been lied to about a
  # deed. From 0 to 4096.
  shared_deeds: 1024
  # With more witnesses than this, nobody notes who else saw a deed. From 0 to 1024.
  audience: 32
  # Groups that one entity is in. From 0 to 1024.
  groups: 64
  # Members of one group. From 1 to 262144.
  members: 65536
  # Announcements that stand for one group's newcomers. From 0 to 1024.
  notices: 64
  # Saves of one world. From 0 to 4096.
  saves: 256
  # Objects that a parent keeps, with its children's. From 0 to 1024.
  held_objects: 128
  # An entity's attribute values, and the names in `affords` or `unset`. From 1 to 4096.
  attributes: 1024
  # Bytes in an id or a name. From 32 to 65535.
  name_bytes: 1024
  # Bytes in `text` or an attribute's value. From 0 to 1048576.
  text_bytes: 4096
  # Bytes in `data`. From 0 to 1048576.
  data_bytes: 4096
  # Levels of lists and maps in one argument. From 1 to 24.
  nesting: 16
  # Levels in a task path. From 1 to 16.
  path_levels: 8
  # Items in `objects`. From 0 to 1024.
  objects: 32
  # Items in `with`. From 0 to 1024.
  with: 32
  # Items in `witnesses`, `nearby`, `overheard_by` or `npcs`. From 0 to 8192.
  witnesses: 1024

# By name, the rules in which some NPCs differ, such as `{drunk: {beliefs: {fallibility: 3}}}`.
archetypes: {}
