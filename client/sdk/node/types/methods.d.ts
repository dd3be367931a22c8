// Generated from the daemon's table of methods by `./run docs`.

export type Id = string | number | bigint;
export type Value = Id | boolean;
export type List<T> = T | readonly T[] | ReadonlySet<T>;
export type Table<T> = Readonly<Record<string, T>> | ReadonlyMap<string, T>;

export interface Query {
    /** The world. By default the connection's, at first `default`. */
    world?: Id | null;
    /** Also show lies, memory errors and accuracy. */
    truth?: boolean | null;
}

export interface Writes {
  /**
   * Records an instant, or an interval when `end` is given. It ends no other activity.
   *
   * Result: `{id}`: the episode at the path's last level.
   */
  do: {
    /** Who does it. */
    actor: Id;
    /** What is done: a name, or a path of names with the top level first. */
    task: List<Id>;
    /** When it happened. By default, the world's clock. */
    t?: number | bigint | null;
    /** When it ends. This does not move the clock. */
    end?: number | bigint | null;
    /** Where. */
    place?: Id | null;
    /** What it is done with. */
    objects?: List<Id> | null;
    /** Whom or what it is done to. */
    target?: Id | null;
    /** Who takes part. They share the blame or the credit. */
    with?: List<Id> | null;
    /** The goal behind it. */
    why?: Id | null;
    /** How much it matters, which decides how long it is remembered. */
    importance?: number | null;
    /** How it reflects on its actor. By default 0. */
    valence?: number | null;
    /** Who sees it. Each gets a memory of the deed, as a target or a partner does only if listed. */
    witnesses?: List<Id> | null;
    /** Whom the witnesses take the actor for. */
    seen_as?: Id | null;
    /** Marks the deed as a secret. */
    secret?: boolean | null;
    /** Never forgotten, by the actor or by a witness who has room for a pin. */
    pinned?: boolean | null;
    /** Free text, returned as given. */
    text?: string | null;
    /** Any value, returned as given. */
    data?: unknown | null;
    /** The game's own name for the deed, unique while anyone remembers it. */
    key?: Id | null;
    /** It kills its `target`. */
    fatal?: boolean | null;
    /** The key of a misdeed that this makes up for. Its own valence is then ignored. */
    amends?: Id | null;
  };
  /**
   * Sets the actor's task stack from `t` on. Levels that differ from the open stack end at `t`.
   *
   * Result: `{id}`: the episode at the path's last level.
   */
  begin: {
    /** Who does it. */
    actor: Id;
    /** What is done: a name, or a path of names with the top level first. */
    task: List<Id>;
    /** When it happened. By default, the world's clock. */
    t?: number | bigint | null;
    /** Where. */
    place?: Id | null;
    /** What it is done with. */
    objects?: List<Id> | null;
    /** Whom or what it is done to. */
    target?: Id | null;
    /** Who takes part. They share the blame or the credit. */
    with?: List<Id> | null;
    /** The goal behind it. */
    why?: Id | null;
    /** How much it matters, which decides how long it is remembered. */
    importance?: number | null;
    /** How it reflects on its actor. By default 0. */
    valence?: number | null;
    /** Who sees it. Each gets a memory of the deed, as a target or a partner does only if listed. */
    witnesses?: List<Id> | null;
    /** Whom the witnesses take the actor for. */
    seen_as?: Id | null;
    /** Marks the deed as a secret. */
    secret?: boolean | null;
    /** Never forgotten, by the actor or by a witness who has room for a pin. */
    pinned?: boolean | null;
    /** Free text, returned as given. */
    text?: string | null;
    /** Any value, returned as given. */
    data?: unknown | null;
    /** The game's own name for the deed, unique while anyone remembers it. */
    key?: Id | null;
  };
  /**
   * Ends the actor's task stack, if one is open.
   *
   * Result: `{}`
   */
  stop: {
    /** Who stops. */
    actor: Id;
    /** When it happened. By default, the world's clock. */
    t?: number | bigint | null;
  };
  /**
   * Shows an NPC all that is in view. It notices little, and stops expecting here what is gone.
   *
   * Result: `{noticed: [id], suggests: [task], remembered}`. `suggests` is what the noticed objects afford. `remembered` is the most trusted sighting of what is looked for and not in view, or nil.
   */
  see: {
    /** Who looks. */
    npc: Id;
    /** Everything in view. */
    objects: List<Id | { id: Id; state?: Id | null }>;
    /** Where. */
    place?: Id | null;
    /** An object, or a task for which it needs one. */
    looking_for?: Id | null;
    /** When it happened. By default, the world's clock. */
    t?: number | bigint | null;
  };
  /**
   * Says how an NPC feels and what it wants. Each map that is given replaces the previous one.
   *
   * Result: `{}`
   */
  context: {
    /** Who. */
    npc: Id;
    /** Such as `{hungry: 0.8}`. An NPC that learns its times of day takes them as contexts. */
    states?: Table<number> | null;
    /** How active each goal is, by its task's name. */
    goals?: Table<number> | null;
    /** When it happened. By default, the world's clock. */
    t?: number | bigint | null;
  };
  /**
   * States the truth about a person, place or thing, merged into what was given before. What was given with a later `t` stands.
   *
   * Result: `{}`
   */
  entity: {
    /** Whom or what it is about. */
    id: Id;
    /** The display name. Several entities may share one. */
    name?: Id | null;
    /** What sort of entity it is, in the game's own words. */
    kind?: Id | null;
    /** Which of the rule `archetypes` it remembers by, or `none`. */
    archetype?: Id | null;
    /** Attributes to set. Numbers and booleans become their text. */
    attrs?: Table<List<Value> | null> | null;
    /** Attributes to remove, before `attrs` is applied. */
    unset?: List<Id> | null;
    /** How much it draws the eye. */
    salience?: number | null;
    /** Its social standing. */
    prestige?: number | null;
    /** The tasks that it serves. Replaces the previous list. */
    affords?: List<Id> | null;
    /** How good its memory is, where 1 is ordinary. */
    memory?: number | null;
    /** How talkative it is. */
    extroversion?: number | null;
    /** The groups that it is in. Replaces the previous list. */
    groups?: List<Id> | null;
    /** Whether it is dead. The dead neither talk nor witness. */
    dead?: boolean | null;
    /** When it happened. By default, the world's clock. */
    t?: number | bigint | null;
  };
  /**
   * States how one NPC stands to another. It goes one way only, and is merged into what was given before. What was given with a later `t` stands.
   *
   * Result: `{}`
   */
  relate: {
    /** Whose relation it is. */
    npc: Id;
    /** To whom. */
    other: Id;
    /** Such as `friend`; the rules `salience.kinds` and `opinion.ties` list those that count. `stranger`, with no affinity or romance, ends the relation. */
    kind?: Id | null;
    /** How much it likes, and so trusts, the other. */
    affinity?: number | null;
    /** How much it is in love with the other. */
    romance?: number | null;
    /** When it happened. By default, the world's clock. */
    t?: number | bigint | null;
  };
  /**
   * Lets an NPC look at somebody or something. It notices some of the attributes.
   *
   * Result: `{noticed: [attr]}`, without the whereabouts.
   */
  observe: {
    /** Who looks. */
    npc: Id;
    /** At whom or what. */
    subject: Id;
    /** What is in view, such as a disguise. By default, the subject's visible true attributes. */
    attrs?: Table<List<Value> | null> | null;
    /** Where. The NPC then also knows the subject's whereabouts. */
    place?: Id | null;
    /** Nothing in view escapes notice. */
    sure?: boolean | null;
    /** When it happened. By default, the world's clock. */
    t?: number | bigint | null;
  };
  /**
   * Makes an NPC say one thing to another. That is a subject's attribute, or else a deed.
   *
   * Result: `{said: [utterance]}`
   */
  tell: {
    /** Who speaks. */
    npc: Id;
    /** To whom. */
    to: Id;
    /** About whom or what. */
    subject?: Id | null;
    /** Which attribute. `whereabouts` is the latest that the NPC knows of, or with `value` the present. */
    attr?: Id | null;
    /** What it says. By default what it believes; anything else is a lie. */
    value?: List<Value> | null;
    /** In place of `subject` and `attr`: a deed that the NPC remembers. */
    episode?: Id | null;
    /** Whom it names as the doer. Anybody but the one it remembers is a lie. */
    blame?: Id | null;
    /** Who else hears it. */
    overheard_by?: List<Id> | null;
    /** Where. */
    place?: Id | null;
    /** When it happened. By default, the world's clock. */
    t?: number | bigint | null;
    /** Also say which utterances are lies, and their `motive`. */
    truth?: boolean | null;
  };
  /**
   * Lets two NPCs talk. They choose their own topics, pass on rumours, and may lie.
   *
   * Result: `{said: [utterance]}`
   */
  converse: {
    /** One of them. */
    npc: Id;
    /** The other. */
    other: Id;
    /** Who might overhear. */
    nearby?: List<Id> | null;
    /** Where. */
    place?: Id | null;
    /** When it happened. By default, the world's clock. */
    t?: number | bigint | null;
    /** Also say which utterances are lies, and their `motive`. */
    truth?: boolean | null;
  };
  /**
   * Makes one NPC, or a player, ask another, who answers, declines or lies. The asker learns what is said, and the other remembers being asked.
   *
   * Result: `{text, thread, said: [utterance]}`: the answer in words, what a follow-up to a `question` needs, and the deeds and beliefs in the answer.
   */
  inquire: {
    /** Who asks. */
    npc: Id;
    /** Who is asked. */
    other: Id;
    /** A question in English, as for `ask`. It is not stored. */
    question?: string | null;
    /** From the last answer, so that "why?" can follow it. */
    thread?: string | null;
    /** In place of `question`: about whom or what. */
    subject?: Id | null;
    /** Which attribute. `whereabouts` is the latest that `other` knows of. */
    attr?: Id | null;
    /** In place of those: a deed, which neither need remember. */
    episode?: Id | null;
    /** Who else hears the answer. */
    overheard_by?: List<Id> | null;
    /** Where. */
    place?: Id | null;
    /** When it happened. By default, the world's clock. */
    t?: number | bigint | null;
    /** Also say which utterances are lies, and their `motive`. */
    truth?: boolean | null;
  };
  /**
   * Makes an NPC tell a whole group one thing. That is a subject's attributes, or else a deed.
   *
   * Result: `{members}`: how many the group has, or 0 if the NPC is dead.
   */
  announce: {
    /** Who speaks. */
    npc: Id;
    /** To whom. */
    group: Id;
    /** About whom or what. */
    subject?: Id | null;
    /** What it says. Whatever it does not believe is a lie. */
    attrs?: Table<List<Value> | null> | null;
    /** In place of `subject` and `attrs`: a deed that the NPC remembers. */
    episode?: Id | null;
    /** Whom it names as the doer. Anybody but the one it remembers is a lie. */
    blame?: Id | null;
    /** Whoever joins the group before then hears it too. */
    until?: number | bigint | null;
    /** Where. */
    place?: Id | null;
    /** When it happened. By default, the world's clock. */
    t?: number | bigint | null;
  };
  /**
   * Gives each member of a crowd about one conversation, with a partner drawn by its relations.
   *
   * Result: `{members}`: how many there are.
   */
  mingle: {
    /** Who mingles. */
    group?: Id | null;
    /** In place of `group`. */
    npcs?: List<Id> | null;
    /** Where. */
    place?: Id | null;
    /** When it happened. By default, the world's clock. */
    t?: number | bigint | null;
  };
  /**
   * Gives an NPC beliefs, as backstory or quest facts. They take over at once, unless an implant with a later `t` gave that attribute.
   *
   * Result: `{}`
   */
  implant: {
    /** Whose mind. */
    npc: Id;
    /** About whom or what. An NPC takes nothing about itself: use `entity`. */
    subject: Id;
    /** What it is to believe. A list adds to the members that it knows. */
    attrs: Table<List<Value> | null>;
    /** By default, the rule `evidence.implant`. */
    strength?: number | null;
    /** They never fade or change, except by `implant` or `forget`. Left out, a pin stays as it is. */
    pinned?: boolean | null;
    /** They are kept like a secret deed. Left out, a secret stays one. */
    secret?: boolean | null;
    /** When it happened. By default, the world's clock. */
    t?: number | bigint | null;
  };
  /**
   * Takes an episode, or beliefs, out of a mind. Pinned ones go too, and nothing is left.
   *
   * Result: `{forgotten}`: how many episodes, facets or sightings went.
   */
  forget: {
    /** Whose mind. Without it, `episode` goes from every mind. */
    npc?: Id | null;
    /** This episode, with those below it. */
    episode?: Id | null;
    /** In place of `episode`: all beliefs and sightings of this subject, and any residue of opinion. */
    subject?: Id | null;
    /** Only this attribute of the subject. */
    attr?: Id | null;
    /** Only if it believes this, such as one member of a list. */
    value?: List<Value> | null;
    /** When it happened. By default, the world's clock. */
    t?: number | bigint | null;
  };
  /**
   * Joins two ids that have turned out to be one character, in every mind.
   *
   * Result: `{}`
   */
  merge: {
    /** The id that goes. It is a stranger's from now on. */
    id: Id;
    /** The id that stays. It takes in the other's mind and truth. */
    into: Id;
    /** When it happened. By default, the world's clock. */
    t?: number | bigint | null;
  };
  /**
   * Moves the clock forward. An earlier `t` does nothing.
   *
   * Result: `{clock}`
   */
  advance: {
    /** The new time. */
    t: number | bigint;
    /** Skip more than the rule `max_skip_days`, which is otherwise a `clock_jump`. */
    force?: boolean | null;
  };
  /**
   * Records a line. Its speaker and its hearers remember it. With no hearers it is a note to oneself.
   *
   * Result: `{id}`, which is nil if the speaker is dead.
   */
  say: {
    /** Who speaks. */
    npc: Id;
    /** The words. */
    text: string;
    /** To whom. */
    to?: Id | null;
    /** Who else hears it. */
    overheard_by?: List<Id> | null;
    /** Where. */
    place?: Id | null;
    /** When it happened. By default, the world's clock. */
    t?: number | bigint | null;
    /** How much it matters, which decides how long it lasts and whether it is gossiped. */
    importance?: number | null;
    /** Never forgotten, by the speaker or by a hearer who has room for a pin. */
    pinned?: boolean | null;
    /** Kept from those who did not hear it, unless they are trusted. */
    secret?: boolean | null;
    /** The game's own name for it. A note replaces the NPC's note with the same key. */
    key?: Id | null;
    /** The text's embedding, of the length that these minds already hold. */
    vector?: List<number> | Float32Array | Float64Array | null;
  };
  /**
   * Keeps a line or a deed that an NPC remembers from ever being forgotten.
   *
   * Result: `{id}`
   */
  pin: {
    /** Whose memory. */
    npc: Id;
    /** The line or the deed. */
    episode: Id;
    /** False lets it fade again. By default true. */
    pinned?: boolean | null;
    /** When it happened. By default, the world's clock. */
    t?: number | bigint | null;
  };
  /**
   * Keeps the world as it is at this point in the stream, in place of any save with that name.
   *
   * Result: `{}`
   */
  save: {
    /** The save's name. */
    name: Id;
  };
  /**
   * Returns the world to a save, with its clock and rules. Other connections' writes are then refused until they join the new timeline.
   *
   * Result: `{timeline, clock}`
   */
  load: {
    /** The save's name. */
    name: Id;
  };
  /**
   * Deletes a save.
   *
   * Result: `{}`
   */
  unsave: {
    /** The save's name. */
    name: Id;
  };
  /**
   * Takes in an exported mind. Its times move by whole days, so its memories keep their ages.
   *
   * Result: `{episodes, facets, fingerprint}`: how many it has, and its fingerprint here.
   */
  import: {
    /** Who it is here. */
    npc: Id;
    /** What `export` gave. */
    mind: Uint8Array | string;
    /** Replace the mind that the NPC has here, which is otherwise a `conflict`. */
    replace?: boolean | null;
    /** When it arrives. By default, the world's clock. */
    t?: number | bigint | null;
  };
  /**
   * Deletes a mind, with its relations, and takes the NPC out of its groups. Others still remember it, and the rest of its ground truth stays.
   *
   * Result: `{}`
   */
  retire: {
    /** Whose. */
    npc: Id;
    /** What `export` or `import` gave. If the mind has changed since, the call is a `conflict`. */
    fingerprint?: string | null;
  };
  /**
   * Removes an entity from every mind, save and file of the world, but not from `backups/`.
   *
   * Result: `{}`, once the files hold it no more.
   */
  erase: {
    /** Whom or what. It need not be known any more. */
    id: Id;
    /** Take an unknown `id` as it is, though it is also another entity's name. */
    force?: boolean | null;
  };
  /**
   * Deletes a world and its saves. The name can be used again, on a new timeline.
   *
   * Result: `{timeline}`
   */
  drop: {
    /** Which one. It never defaults to the connection's. */
    world: Id;
  };
  /**
   * Changes a world's rules, or reads them. The calendar and `seed` are fixed by its first `t`.
   *
   * Result: `{rules}`, in full.
   */
  configure: {
    /** Merged into the world's overrides. Nil removes an override. */
    rules?: Table<unknown> | null;
  };
}

export interface Queries {
  /**
   * Lists what an NPC remembers of a period. The order is by start, with parents before their children, and then by arrival.
   *
   * Result: `{episodes: [episode], gist: [blend], next}`. `next` is nil on the last page, and only the first has a `gist`.
   */
  recall: Query & {
    /** Whose memory. */
    npc: Id;
    /** A period in words, such as "yesterday evening". */
    when?: string | null;
    /** The period's start, in place of `when`. */
    from?: number | bigint | null;
    /** The period's end, which is excluded. */
    to?: number | bigint | null;
    /** The deepest level to return. By default, all. */
    depth?: number | bigint | null;
    /** Only episodes with this task, object, person or place. */
    about?: Id | null;
    /** Only deeds that the NPC puts down to this actor. */
    actor?: Id | null;
    /** Only deeds that were done to this. */
    target?: Id | null;
    /** Only deeds that were done here. */
    place?: Id | null;
    /** Only the deed with this key. */
    key?: Id | null;
    /** Only this episode, if the NPC remembers it. */
    episode?: Id | null;
    /** Reverses the order. */
    latest_first?: boolean | null;
    /** Only these ways of knowing: `self`, `saw` or `heard`. */
    via?: List<Id> | null;
    /** Also give each deed's `words`. */
    words?: boolean | null;
    /** The most to return. By default 100. */
    limit?: number | bigint | null;
    /** The `next` of the previous page. */
    after?: string | null;
  };
  /**
   * Says when an NPC has had to do with a task, object, person or place.
   *
   * Result: `{times: [episode], blended: [blend], usual: [{part, activation}]}`. The first two have the latest first, and the last the most active.
   */
  when: Query & {
    /** Whose memory. */
    npc: Id;
    /** A task's name, or an id. */
    about: Id;
    /** The most to return. By default 100. */
    limit?: number | bigint | null;
  };
  /**
   * Spreads activation from some cues through one chronobag. It needs `part`, `task` or `object`.
   *
   * Result: `{nodes: [{kind, name, activation}]}`, the most active first. `kind` is `task`, `object`, `person`, `place` or `part`.
   */
  associate: Query & {
    /** Whose memory. */
    npc: Id;
    /** `day`, `pair`, `week` or `usual`. */
    bag: Id;
    /** Which one. By default 0, the current bag. */
    ago?: number | bigint | null;
    /** A part of the day, such as "evening" or "after lunch". */
    part?: string | null;
    /** A task's name, or several. */
    task?: List<Id> | null;
    /** An object, person or place, or several. */
    object?: List<Id> | null;
    /** The most to return. By default 100. */
    limit?: number | bigint | null;
  };
  /**
   * Lists the times of day by which an NPC remembers.
   *
   * Result: `{learned, concepts: [{name, hours: [from, to], contexts}]}`. `to` is not after `from` if the concept runs past midnight. A learnt one also has its `node`.
   */
  concepts: Query & {
    /** Whose. */
    npc: Id;
  };
  /**
   * Gives the reasons for an episode: its `why`, then each parent task and its `why`, upwards.
   *
   * Result: `{reasons: [name], episode}`. `episode` is the id of the one explained.
   */
  why: Query & {
    /** Whose memory. */
    npc: Id;
    /** The episode to explain. */
    episode?: Id | null;
    /** In place of `episode`: the NPC's latest episode whose path ends this way. */
    task?: List<Id> | null;
  };
  /**
   * Lists the beliefs that an NPC holds, by subject and attribute. With `truth`, forgotten ones are listed too.
   *
   * Result: `{facets: [facet], next}`
   */
  believes: Query & {
    /** Whose beliefs. */
    npc: Id;
    /** Only about this. What an NPC knows of itself is listed only this way. */
    subject?: Id | null;
    /** Only this attribute. Whereabouts are listed only this way, and `whereabouts` gives them all. */
    attr?: Id | null;
    /** The most to return. By default 100. */
    limit?: number | bigint | null;
    /** The `next` of the previous page. */
    after?: string | null;
  };
  /**
   * Finds whom an NPC believes to fit a description.
   *
   * Result: `{matches: [{subject, score}]}`, the best first. `score` is the share of the described values that it believes of them. Between equals, fewer beliefs to the contrary come first.
   */
  who: Query & {
    /** Whose beliefs. */
    npc: Id;
    /** The description. */
    attrs: Table<List<Value> | null>;
    /** The most to return. By default 100. */
    limit?: number | bigint | null;
  };
  /**
   * Says where an NPC believes a thing or a person to have been.
   *
   * Result: `{sightings: [sighting]}`, the most trusted first.
   */
  where: Query & {
    /** Whose memory. */
    npc: Id;
    /** What or whom. */
    subject?: Id | null;
    /** In place of `subject`: anything that serves this task. */
    for?: Id | null;
    /** A period in words, such as "yesterday evening". */
    when?: string | null;
    /** The period's start, in place of `when`. */
    from?: number | bigint | null;
    /** The period's end, which is excluded. */
    to?: number | bigint | null;
    /** The most to return. By default 100. */
    limit?: number | bigint | null;
  };
  /**
   * Shows an NPC's short-term memory: what it has attended to in the last few minutes.
   *
   * Result: `{perception: [sighting], memory: [sighting], tasks: [episode], others: [episode]}`
   */
  stm: Query & {
    /** Whose. */
    npc: Id;
    /** Also give each deed's `words`. */
    words?: boolean | null;
    /** The most in each field. By default 100. */
    limit?: number | bigint | null;
  };
  /**
   * Says what an NPC thinks of somebody, and why.
   *
   * Result: `{score, trust, residue, reasons: [{episode, weight, doubted}], total}`. `score` is from -1 to 1, and `trust` multiplies their words. Each `episode` is the whole record, the weightiest first, and `total` counts them all.
   */
  opinion: Query & {
    /** Whose opinion. */
    npc: Id;
    /** Of whom. Of an id that the world has never met, it is 0. */
    of: Id;
    /** Also give each deed's `words`. */
    words?: boolean | null;
    /** The most to return. By default 100. */
    limit?: number | bigint | null;
  };
  /**
   * Lists what many NPCs think of somebody, or what one NPC thinks of everybody.
   *
   * Result: `{opinions: [{npc, of, score}], mean, total, next}`, the lowest first. `mean` and `total` cover every page.
   */
  opinions: Query & {
    /** Of whom. Alone, it asks everybody alive who has an opinion. */
    of?: Id | null;
    /** Ask each living member of this group. */
    group?: Id | null;
    /** In place of `group`: ask each of these. */
    npcs?: List<Id> | null;
    /** Ask this NPC. Without `of`, all of its opinions are listed. */
    npc?: Id | null;
    /** With `of`: each score is the NPC's regard, which adds its affinity. A relation then counts as an opinion. */
    regard?: boolean | null;
    /** The most to return. By default 100. */
    limit?: number | bigint | null;
    /** The `next` of the previous page. */
    after?: string | null;
  };
  /**
   * Lists the deeds and beliefs that are most talked of.
   *
   * Result: `{rumours: [{episode, actor, task, target, key, blamers, knower, subject, attr, value, holders, recent}]}`. A deed has the first seven, where `episode` is its id, `actor` is whom the most blame, `blamers` counts those, and `knower` is somebody who can `recall` it. `recent` counts the holders who were told within `conversation.news_days`. The order is by that, and then by `holders`.
   */
  rumours: Query & {
    /** Only among this group's members. */
    group?: Id | null;
    /** Only beliefs about this id, and deeds in which it has a part. */
    about?: Id | null;
    /** Only `deed` or only `belief`. */
    kind?: Id | null;
    /** Only what these words describe, such as "the stolen cake" or "Wren's hair", or the deed with this key or id. It need never have been told. */
    match?: string | null;
    /** The most to return. By default 100. */
    limit?: number | bigint | null;
  };
  /**
   * Lists the groups by name.
   *
   * Result: `{groups: [{name, members, notices}], next}`. The last two are counts.
   */
  groups: Query & {
    /** The most to return. By default 100. */
    limit?: number | bigint | null;
    /** The `next` of the previous page. */
    after?: string | null;
  };
  /**
   * Lists the announcements that stand for whoever joins a group. It always gives the truth.
   *
   * Result: `{notices: [{npc, until, lie, episodes: [episode], subject, attrs: [{attr, value}]}]}`, the latest last. `episodes` has the deed as it was told, and then any amends for it.
   */
  notices: Query & {
    /** Whose. */
    group: Id;
    /** Also give each deed's `words`. */
    words?: boolean | null;
  };
  /**
   * Says whether an NPC thinks that somebody else knows of a deed or shares a belief.
   *
   * Result: `{knows, why}`. `why` is `told_them`, `heard_from_them`, `saw_together`, `their_own` or nil.
   */
  knows: Query & {
    /** Whose mind. */
    npc: Id;
    /** Who may know. */
    other: Id;
    /** A deed that the NPC remembers. */
    episode?: Id | null;
    /** In place of `episode`: whom or what the belief is about. */
    subject?: Id | null;
    /** Which attribute. */
    attr?: Id | null;
  };
  /**
   * Finds who knows of a deed or holds a belief, and how it first reached them. It always gives the truth.
   *
   * Result: `{holders: [{npc, value, type, source, place, t, hops, origin: {npc, type, t}}], total, next}`, the earliest first. For a deed, `value` is whom that NPC blames.
   */
  trace: Query & {
    /** The deed. */
    episode?: Id | null;
    /** In place of `episode`: whom or what the belief is about. */
    subject?: Id | null;
    /** Which attribute. */
    attr?: Id | null;
    /** Only holders of this one value. */
    value?: List<Value> | null;
    /** Also list the values that minds have weighed and do not believe now, and give each holder [its past](#a-holders-past). */
    past?: boolean | null;
    /** The most to return. By default 10,000. */
    limit?: number | bigint | null;
    /** The `next` of the previous page. */
    after?: string | null;
  };
  /**
   * Asks for a `learned` notification whenever a write gives a mind a deed or changes a belief.
   *
   * Result: `{}`
   */
  subscribe: Query & {
    /** Only what this NPC learns. */
    npc?: Id | null;
    /** Only beliefs about this subject, and deeds that are blamed on it. */
    subject?: Id | null;
  };
  /**
   * Ends the subscription that had the same arguments. Without any, it ends all in that world.
   *
   * Result: `{}`
   */
  unsubscribe: Query & {
    /** Only what this NPC learns. */
    npc?: Id | null;
    /** Only beliefs about this subject, and deeds that are blamed on it. */
    subject?: Id | null;
  };
  /**
   * Gives the truth about an entity: what `entity`, `relate` and `context` were told.
   *
   * Result: `{id, name, kind, archetype, attrs, salience, prestige, affords, memory, extroversion, groups, dead, relations: [{other, kind, affinity, romance}], states, goals}`
   */
  describe: Query & {
    /** Whom or what. */
    id: Id;
  };
  /**
   * Finds the lines, notes and deeds in a mind that bear on some words or on a vector. It needs `query`, `vector` or a period.
   *
   * Result: `{hits: [{episode, score}]}`, the best first. Each `episode` is the whole record.
   */
  search: Query & {
    /** Whose memory. */
    npc: Id;
    /** Any words, such as a player's next line. */
    query?: string | null;
    /** Their embedding, by the model that `say` was given. */
    vector?: List<number> | Float32Array | Float64Array | null;
    /** Who is "I" in the query. What the NPC would keep from them is left out. Without it, nothing is. */
    listener?: Id | null;
    /** A period in words, such as "yesterday evening". */
    when?: string | null;
    /** The period's start, in place of `when`. */
    from?: number | bigint | null;
    /** The period's end, which is excluded. */
    to?: number | bigint | null;
    /** Also give each deed's `words`. */
    words?: boolean | null;
    /** The most to return. By default 10. */
    limit?: number | bigint | null;
  };
  /**
   * Tells a period as the NPC would: what stood out, against what was usual.
   *
   * Result: `{text, sentences: [{text, episodes: [id]}]}`. A blended memory has no `episodes`. With nothing to tell, `sentences` is empty and `text` says so.
   */
  story: Query & {
    /** Whose story. */
    npc: Id;
    /** A period in words, such as "yesterday evening". */
    when?: string | null;
    /** The period's start, in place of `when`. */
    from?: number | bigint | null;
    /** The period's end, which is excluded. */
    to?: number | bigint | null;
    /** The most sentences. By default 3, and never more than 100. */
    sentences?: number | bigint | null;
    /** Whom the NPC is talking to, which decides what it keeps back. By default a stranger. To itself, it tells everything. */
    listener?: Id | null;
    /** A focus: an id, a task, a display name, or words such as "the theft". */
    about?: Id | null;
    /** `first` or `third`. By default `first`. */
    person?: Id | null;
  };
  /**
   * Sums up what an NPC knows and feels, for a language model's prompt: one sentence a line, the most important first, with players' text in quotation marks.
   *
   * Result: `{text, episodes: [id], omitted}`. `episodes` are the lines and deeds behind the text, and `omitted` counts what there was no room for.
   */
  brief: Query & {
    /** Whose mind. */
    npc: Id;
    /** The most bytes of `text`. */
    max_bytes: number | bigint;
    /** Only what bears on these words, as `search` finds it. */
    query?: string | null;
    /** Their embedding. */
    vector?: List<number> | Float32Array | Float64Array | null;
    /** End with so many of the latest lines between the NPC and `listener`, or without one the latest of all. */
    recent?: number | bigint | null;
    /** Whom the NPC is talking to, which decides what it keeps back. By default a stranger. To itself, it tells everything. */
    listener?: Id | null;
    /** A focus: an id, a task, a display name, or words such as "the theft". */
    about?: Id | null;
    /** `first` or `third`. By default `first`. */
    person?: Id | null;
  };
  /**
   * Answers a question in English, such as "what did Marta do yesterday?" or "who knows about the theft?". Names are ids or display names.
   *
   * Result: `{text, thread, method, args, result, period}`: the answer in words, what a follow-up needs, and the query behind it. `period` is `{from, to}` in ticks, if the question has one.
   */
  ask: Query & {
    /** The question. */
    question: string;
    /** Who is asked. The answer then comes from that NPC's mind alone. Without it, the question can read any mind, and the truth. */
    npc?: Id | null;
    /** From the last answer, so that "why?" or "where is she?" can follow it. */
    thread?: string | null;
    /** Whom the NPC is talking to, which decides what it keeps back. By default a stranger. To itself, it tells everything. */
    listener?: Id | null;
  };
  /**
   * Lists the world's saves, in the order in which they were made.
   *
   * Result: `{saves: [{name, clock}]}`
   */
  saves: Query & {
    /** Only the one with this name. */
    name?: Id | null;
  };
  /**
   * Gives a copy of one mind, with the NPC's ground truth and the names of those whom it knows.
   *
   * Result: `{mind, fingerprint}`. `mind` is bytes, which JSON shows as base64.
   */
  export: Query & {
    /** Whose. */
    npc: Id;
    /** Also give `fingerprint`, a short string for `retire`. */
    fingerprint?: boolean | null;
  };
  /**
   * Lists, by id, everyone who has a mind or has been described by `entity`.
   *
   * Result: `{npcs: [{id, name, kind, dead, inanimate}], next}`. The last two are left out when false. `inanimate` says that its `kind` is an English word for a place or a thing.
   */
  npcs: Query & {
    /** Only those whose id and display name hold each of these words, in any letter case and with or without accents. */
    match?: string | null;
    /** Only this group's members. */
    group?: Id | null;
    /** Only the dead, or if false only the others. */
    dead?: boolean | null;
    /** Lists the living, then the dead, then what is `inanimate`. */
    people_first?: boolean | null;
    /** The most to return. By default 100. */
    limit?: number | bigint | null;
    /** The `next` of the previous page. */
    after?: string | null;
  };
  /**
   * Lists the worlds by name.
   *
   * Result: `{worlds: [name], next}`
   */
  worlds: Query & {
    /** Only names that hold this, in any letter case. */
    match?: string | null;
    /** The most to return. By default 100. */
    limit?: number | bigint | null;
    /** The `next` of the previous page. */
    after?: string | null;
  };
  /**
   * Counts what a world, or one NPC, holds. For a world it also gives the state of the disk. A world's first count after a midnight reads every cold mind, unless it is `approximate`.
   *
   * Result: `{clock, day, npcs, episodes, facets, sightings, bytes, calendar, forgetting}`; for an NPC also `lines` and `pinned`; for a world also `names`, `journal_bytes`, `checkpoints`, `storage` (`ok` or `failing`) and `writes`, which counts its writes since the daemon started. `calendar` is `{day_length, weekdays, first_weekday, parts}` and `forgetting` is `{mode, threshold}`, from the rules in force. A world's `bytes` and `names` are of what it has in memory.
   */
  stats: Query & {
    /** One NPC in place of the whole world. */
    npc?: Id | null;
    /** Answers at once. `episodes`, `facets` and `sightings` may then include what minds will forget when they are next read. */
    approximate?: boolean | null;
  };
  /**
   * Answers once all of this connection's earlier writes are on disk.
   *
   * Result: `{last_seq}`: how far the client's writes are on disk, or 0. Given a `receipt`, also the next one. Where they apply, also `first_missing` and `lost_after`.
   */
  sync: Query & {
    /** Whose `last_seq` to give. By default, the connection's. */
    client?: Id | null;
    /** As in `hello`. */
    receipt?: string | null;
  };
  /**
   * Hashes all of a world's state that can affect an answer. Within one version, equal histories give equal digests.
   *
   * Result: `{digest}`
   */
  digest: Query & {
  };
  /**
   * Writes every world's changed minds to the database and empties the journal.
   *
   * Result: `{}`, once done.
   */
  checkpoint: Query & {
  };
  /**
   * Copies the whole database to `backups/NAME.db` in the data folder. It replaces any such file once the copy has passed its checks.
   *
   * Result: `{}`, once the copy is on disk.
   */
  backup: Query & {
    /** The backup's name. */
    name: string;
  };
  /**
   * Gives the load and health of the whole daemon: the figures of `/metrics`. Counts run from its start.
   *
   * Result: `{state, version, uptime_seconds, events, connections, worlds, damaged_worlds, npcs, resident_minds, cold_minds, mind_hits, mind_misses, episodes, facets, sightings, world_bytes, world_limit_bytes, resident_bytes, journal_bytes, journal_lag_bytes, journal_lag_seconds, checkpoint_age_seconds, loop_stalls, damage: [text], calls: {method: count}, errors: {code: count}, queries: {method: times}, loop_turns: times, commits: times, mind_fetches: times}`. `state` is `ready`, `overloaded`, `storage_failed` or `stopping`. While writes are being refused, `cause` and `reason` say why. `times` is `{count, sum, p50, p99, max}`, in seconds. `damage` says what is wrong with each of the first 16 damaged worlds. `http` is the address of HTTP and the inspector, unless they are off.
   */
  status: Query & {
  };
}
