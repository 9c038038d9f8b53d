// The types of what the server answers to the operator's orders, which are not in the players' schema.

/** @import { Listing, MemberRow, TournamentPhase } from "../types/protocol.js" */

/**
 * @typedef {{ at_ms: number, connections: number, moves: number }} Sample `moves` is a running total.
 * @typedef {Listing & { private: boolean, closed: boolean, connections: number }} Table
 * @typedef {{ phase: TournamentPhase, stage: number, stages: number, paused: boolean, cancelled: boolean }} Tournament
 * @typedef {{ table: string, player: string, name: string, seat: number | null, connected: boolean, address: string | null }} Person
 * @typedef {MemberRow & { club: string, address: string | null }} Member
 * @typedef {{ penalty: "ban" | "mute", target: string, name: string | null, until: number | null }} Sanction
 * @typedef {{ name: string, bytes: number, at_ms: number }} Copy
 * @typedef {{ folder: string, every_seconds: number, keep: number, failure: string | null, copies: Copy[] }} Backups
 */

/**
 * @typedef {object} Status
 * @property {string} version
 * @property {string} node
 * @property {string | null} fault
 * @property {number} started_at_ms
 * @property {number} now_ms
 * @property {number} connections
 * @property {number} tables
 * @property {number} clubs
 * @property {Sample[]} samples Oldest first.
 */

/**
 * @typedef {object} Club
 * @property {string} club
 * @property {string} name
 * @property {boolean} locked
 * @property {boolean} closed
 * @property {number} member_count
 * @property {number} present_count
 * @property {Tournament | null} tournament
 */

/**
 * @typedef {object} Report Has `warnings`, and the one other field that the order asks for.
 * @property {string[]} warnings
 * @property {Status} status
 * @property {Table[]} tables
 * @property {Club[]} clubs
 * @property {Person[]} players
 * @property {Member[]} [members]
 * @property {Sanction[]} bans
 * @property {Backups} backups
 * @property {object} export
 * @property {string} done
 */

export {};
