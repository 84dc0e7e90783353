// Which lesson comes next. Each stop is an element that `showEarned` has marked.

import { lastPage } from "../table/earned.js";

const isToDo = ({ dataset }) => !dataset.got;

// A page that has its own door is visited out of turn, so the voyage doesn't carry on from there.
export function nextStop(stops) {
  const from = stops.findIndex(({ dataset }) => dataset.name === lastPage() && !("door" in dataset));
  return stops.find((stop, at) => at >= from && isToDo(stop)) ?? stops.find(isToDo);
}
