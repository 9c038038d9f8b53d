// The peers' stand-in for a game: seats take turns, and each move makes one small event.
export const SEATS = 5;

export class Table {
  seated = 0;
  turn = 0;
  seq = 0;
  pot = 0;
  totals = new Array(SEATS).fill(0);

  /** @param {number} number */
  constructor(number) {
    this.name = `table-${String(number).padStart(6, "0")}`;
  }

  /** Returns the newcomer's seat. */
  sit() {
    return this.seated++;
  }

  /**
   * Returns the event for everyone at the table, or null if the move is out of turn.
   * @param {number} seat
   * @param {{action: string, amount: number}} move
   */
  play(seat, { action, amount }) {
    if (seat !== this.turn) return null;
    this.seq += 1;
    this.pot += amount;
    this.totals[seat] = (this.totals[seat] + 7) % 22;
    this.turn = (seat + 1) % SEATS;
    return {
      type: "acted",
      table: this.name,
      seq: this.seq,
      seat,
      action,
      card: "7h",
      total: this.totals[seat],
      pot: this.pot,
      next: this.turn,
      deadline: Date.now() + 30_000,
    };
  }
}
