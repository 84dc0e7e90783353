// Which lesson or game comes next. Each stop is an element that `showEarned` has marked.

import { lastPage } from "../table/earned.js";

const isToDo = ({ dataset }) => !dataset.got;

function firstToDo(stops, from) {
  return stops.find((stop, at) => at >= from && isToDo(stop)) ?? stops.find(isToDo);
}

// A page that has its own door is visited out of turn, so the voyage doesn't carry on from there.
export function nextStop(stops) {
  const isLast = ({ dataset }) => dataset.name === lastPage() && !("door" in dataset);
  return firstToDo(stops, stops.findIndex(isLast));
}

// A child who lost a game and won a later one goes on, and comes back to it at the end.
export const nextGame = (games) => firstToDo(games, games.map(isToDo).lastIndexOf(false));
