// The types of what the table screen and a game expect of each other.

/** @import { About, Table } from "../table/table.js" */
/** @import { Sightings } from "../fairness/sightings.js" */
/** @import { Advice, Event, GameKind, PastRound, Style, Update, View, You } from "../types/protocol.js" */

/**
 * What the page knows of a game before it is loaded.
 * @template {GameKind} G
 * @typedef {object} Entry
 * @property {string} name As it is written within a sentence.
 * @property {string} [gist] For its tile. The featured game has its presets there instead.
 * @property {string} cloth The colour behind its picture.
 * @property {Event["type"]} roundEnd The event that tells a round's result.
 * @property {() => Promise<Game>} view
 * @property {() => Promise<GameSightings<G>>} sightings
 */

/** @typedef {{ mount: (stage: Stage) => GameView<any, any> }} Game A table only ever gives a game its own frames. */

/** @typedef {Table & { felt: HTMLElement, controls: HTMLElement }} Stage What the table screen lends to a game. */

/**
 * @template {GameKind} G
 * @typedef {Omit<Update, "view"> & { view: Extract<View, { game: G }> }} UpdateOf
 */

/**
 * @template {GameKind} G
 * @typedef {Extract<Advice, { game: G }>} AdviceOf
 */

/**
 * @template Rules
 * @typedef {Omit<About, "rules"> & { rules: Rules }} AboutOf
 */

/**
 * A game on show.
 * @template {GameKind} [G=GameKind]
 * @template [Rules=About["rules"]]
 * @typedef {object} GameView
 * @property {Traits} traits
 * @property {(update: UpdateOf<G>, about: AboutOf<Rules>) => void} draw
 * @property {(update: UpdateOf<G>) => Status} status
 * @property {(event: Event, who: Who, update: UpdateOf<G>) => string | undefined} narrate A line for the log.
 * @property {(before: UpdateOf<G>, update: UpdateOf<G>) => Beat<G>[]} [beats] The way from one update to the next.
 * @property {() => Promise<Past<G>>} loadPast
 * @property {(update: UpdateOf<G>) => string} [silence] Why the viewer cannot chat now; empty if they can.
 * @property {{ tab: string, load: () => Promise<(panel: HTMLElement, rules: Rules) => OddsView<G>> }} [odds]
 */

/**
 * A moment in the dealing, which shows nothing that comes later.
 * @template {GameKind} [G=GameKind]
 * @typedef {object} Beat
 * @property {UpdateOf<G>["view"]} view
 * @property {You} you Still with the old prompt and moves, so that the buttons hold still and give nothing away.
 * @property {number} eventsTold How many of the update's events have happened by now.
 * @property {number} holdMs How long it stays, at normal speed.
 */

/**
 * How a game shows a finished round.
 * @template {GameKind} [G=GameKind]
 * @typedef {object} Past
 * @property {(round: Extract<PastRound, { game: G }>, viewer?: string, reader?: Reader) => HTMLElement[]} recount
 *   Items for the history.
 * @property {(round: Extract<PastRound, { game: G }>, rules: About["rules"]) => ReplayStep[]} replay
 * @property {(round: Extract<PastRound, { game: G }>, viewer: string, update: UpdateOf<G>) => string} recap
 *   How a player fared in a round that they did not see.
 * @property {(update: UpdateOf<G>, timeOuts: number) => string} [timedOut] What became of their turns in the round in play.
 * @property {(update: UpdateOf<G>) => string} [matchResult] For one whose missed rounds may have ended a match.
 */

/**
 * What a game shows of the cards or the secret that a proof is held against.
 * @template {GameKind} [G=GameKind]
 * @typedef {object} GameSightings
 * @property {"cards" | "secret"} draws
 * @property {(seen: Sightings, update: UpdateOf<G>) => void} note
 * @property {(seen: Sightings, round: Extract<PastRound, { game: G }>) => void} notePast
 */

/** @typedef {{ table: Table, isHost: boolean }} Reader Who is looking back, for a game that has more to ask of the past. */
/** @typedef {{ caption: string, draw: () => HTMLElement[] }} ReplayStep */

/**
 * What decides which of the shared controls make sense, and their words.
 * @typedef {object} Traits
 * @property {string} round What a round is called.
 * @property {string} [rounds] Its plural, if that takes more than an s.
 * @property {boolean} [isForPoints] It has no chips to win or lose.
 * @property {string} stack What a stacked table's creator chose.
 * @property {Styles} styles
 * @property {boolean} keepsShoe Cards stay out between rounds, so there are shuffles, a count, drills and two standards.
 * @property {boolean} isGraded The trainer judges its decisions.
 * @property {boolean} [drawsMatches] Under the rule `rounds` it still draws the wait for a match, and the result, itself.
 */

/**
 * A game's charts.
 * @template {GameKind} [G=GameKind]
 * @typedef {object} OddsView
 * @property {(update: UpdateOf<G>) => void} follow
 * @property {(advice: AdviceOf<G>) => void} advise May come after the table has moved on.
 * @property {(isWithheld: boolean) => void} withhold Wipes and hides all that came from advice, or makes room for it.
 */

/** @typedef {Partial<Record<Style, { name: string, summary: string }>>} Styles How bots and the autopilot can play. */
/** @typedef {{ text: string, yours: boolean }} Status What the table waits for, and whether that is the viewer. */
/** @typedef {(seat: number) => string} Who A seat's name, or "You". */

export {};
