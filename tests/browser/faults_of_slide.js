// What the back of a room can't read on the slide: text under `least` pixels, or cut off.
function faultsOfSlide(least) {
  const slide = document.querySelector("[data-scaled]");
  const scale = slide.getBoundingClientRect().width / slide.offsetWidth;
  const texts = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
  const faults = [];
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const holder = text.parentElement;
    const range = new Range();
    range.selectNode(text);
    const box = range.getBoundingClientRect();
    const isSeen = holder.checkVisibility({ visibilityProperty: true }) && box.width > 0;
    // The heading is the teacher's. Of a card, pupils read the rank.
    const isRead = !holder.closest("[data-scaled] > header, .gf-card > :not(b)");
    if (!text.data.trim() || !isSeen || !isRead) continue;
    const frames = [document.documentElement];
    for (let it = holder; it !== slide; it = it.parentElement) {
      if (it.matches(".gf-chart") || getComputedStyle(it).overflow !== "visible") frames.push(it);
    }
    if (frames.some((it) => it.clientWidth === 1)) continue; // only for screen readers
    const zoom = holder.getScreenCTM?.().a ?? scale * holder.currentCSSZoom;
    const size = Number.parseFloat(getComputedStyle(holder).fontSize) * zoom;
    const where = `${holder.closest("[class*=gf-]:not([class=gf-raised])").classList[0]}: ${text.data.trim()}`;
    if (size < least - 0.05) faults.push(`${size.toFixed(1)} px in ${where}`);
    const slack = size / 4; // a line's box is taller than its letters
    const isCut = frames.some((it) => {
      const whole = new DOMRect(0, 0, innerWidth, innerHeight);
      const frame = it === document.documentElement ? whole : it.getBoundingClientRect();
      const across = box.left < frame.left - 1 || box.right > frame.right + 1;
      return across || box.top < frame.top - slack || box.bottom > frame.bottom + slack;
    });
    if (isCut) faults.push(`cut off in ${where}`);
  }
  return faults;
}
