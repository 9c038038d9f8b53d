// The players' side of the felt: each seat with its hands and stakes.

import { chips, signed, trend } from "../../page/amounts.js";
import { clone, drawList, fill, part } from "../../page/template.js";
import { badgeText } from "../../table/bots.js";
import { drawCards } from "../cards.js";
import { OUTCOMES, totalText } from "./wording.js";

/** @import { BlackjackSeat, BlackjackView, HandView, Update } from "../../types/protocol.js" */
/** @import { Stage } from "../registry.js" */

/** From this many seats, the felt draws everything smaller. */
const CROWD = 5;

/**
 * @param {Stage} stage
 * @returns {(update: Update) => void}
 */
export function mountSeats({ felt }) {
  const seats = clone("blackjack-seats");
  felt.append(seats);

  return ({ view, you }) => {
    felt.classList.toggle("crowded", view.seats.length >= CROWD);
    drawList(seats, view.seats, {
      template: "blackjack-seat",
      key: ({ player }) => player,
      draw(element, seat, index) {
        element.classList.toggle("own", seat.seat === you.seat);
        element.style.setProperty("--from-middle", String(index - (view.seats.length - 1) / 2));
        drawSeat(element, seat, view);
      },
    });
    if (you.actions.includes("stand")) seats.querySelector(".hand.active")?.scrollIntoView({ block: "nearest" });
  };
}

/**
 * @param {HTMLElement} element
 * @param {BlackjackSeat} seat
 * @param {BlackjackView} view
 */
function drawSeat(element, seat, view) {
  const hasTurn = seat.seat === view.turn;
  element.classList.toggle("turn", hasTurn);
  element.classList.toggle("absent", seat.away || seat.sitting_out);
  element.dataset.hands = String(seat.hands.length);
  const notes = [seat.away && "away", seat.sitting_out && "sitting out"];
  if (seat.insurance) notes.push(`insured ${chips(seat.insurance)}`);
  fill(element, {
    ".name": seat.name,
    ".badge": badgeText(seat),
    ".bank": chips(seat.bank),
    ".note": notes.filter(Boolean).join(" · "),
    ".next-bet": seat.bet === null ? "" : `${seat.redeal ? "Redeal" : "Bet"} ${chips(seat.bet)}`,
  });
  part(element, ".name").title = seat.name;
  drawList(part(element, ".hands"), seat.hands, {
    template: "blackjack-hand",
    key: (_, index) => String(index),
    draw(row, hand, index) {
      row.classList.toggle("active", hasTurn && index === view.hand);
      drawHand(row, hand, view.round);
    },
  });
}

/**
 * @param {HTMLElement} element
 * @param {HandView} hand
 * @param {number} round
 */
function drawHand(element, hand, round) {
  const net = hand.net ?? 0;
  drawCards(part(element, ".fan"), hand.cards, round);
  fill(element, {
    ".total": totalText(hand),
    ".stake": hand.net == null ? chips(hand.bet) : "",
    ".verdict": hand.outcome ? OUTCOMES[hand.outcome] : "",
    ".net": net ? signed(net) : "",
  });
  part(element, ".outcome").hidden = hand.outcome === null;
  part(element, ".outcome").dataset.trend = trend(net);
}
