// Lists what keeps a table from being whole on one screen.
(async () => {
  const SMALLEST_TEXT = 11;
  const SEEN = ".plate, .board, .map, .card, .die, .counter, .banner, .words, .sheet, .picture, .ask h2, moonhall-countdown";
  const TAPPED = ".dock button, .dock input, .popup button, .aiming button, .heading button, .target, .cell[data-spot]";

  const pictures = [...document.querySelectorAll("image")].map(({ href }) => Object.assign(new Image(), { src: href.baseVal }));
  await Promise.allSettled([...document.images, ...pictures].map((image) => image.decode()));
  await new Promise(requestAnimationFrame);
  const all = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility({ opacityProperty: true }) && !element.closest(".for-readers"));
  const named = (flaw) => (element) => `${flaw}: ${element.localName}.${element.classList} ${element.ariaLabel ?? element.textContent.slice(0, 40)}`;

  // A long hand may scroll, if it begins with a card that can be played.
  function scrolledAway(element) {
    const [card, hand] = [element.closest(".card"), element.closest("[data-crowded]")];
    return hand && card !== hand.querySelector(".card[data-state]");
  }
  const lasting = (element) => !element.closest(".moment, .bubble");
  function cutOff(element) {
    const box = element.getBoundingClientRect();
    const frames = [element.closest(".stage, .dock")?.getBoundingClientRect(), new DOMRect(0, 0, innerWidth, innerHeight)];
    return frames.some((frame) => frame && (box.left < frame.left - 1 || box.right > frame.right + 1 || box.top < frame.top - 1 || box.bottom > frame.bottom + 1));
  }
  function covered(element) {
    const { x, y, width, height } = element.getBoundingClientRect();
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    return !element.contains(top) && !top?.closest(".popup-ground");
  }
  function overlaps(element, _, others) {
    const a = element.getBoundingClientRect();
    return others.some((other) => {
      const b = other.getBoundingClientRect();
      return !other.contains(element) && !element.contains(other) && Math.min(a.right, b.right) - Math.max(a.left, b.left) > 3 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
    });
  }
  function tooSmall(element) {
    const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    const matrix = element.getScreenCTM?.();
    return hasText && parseFloat(getComputedStyle(element).fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : 1) < SMALLEST_TEXT - 0.05;
  }

  const { scrollWidth, scrollHeight } = document.documentElement;
  const inView = (selector) => all(selector).filter((element) => !scrolledAway(element));
  return [
    ...(scrollWidth > innerWidth || scrollHeight > innerHeight ? ["the page scrolls"] : []),
    ...all(".stage[data-overflowing]").map(() => "the stage scrolls"),
    ...inView(`${SEEN}, ${TAPPED}`).filter(cutOff).slice(0, 3).map(named("cut off")),
    ...inView(TAPPED).filter(covered).slice(0, 3).map(named("covered")),
    ...inView(".plate, .board, .map, .banner, .words, .sheet, .counter, .badge, .card:not(.back)").filter(lasting).filter(overlaps).slice(0, 3).map(named("overlaps another")),
    ...all("main *").filter(tooSmall).slice(0, 3).map(named(`under ${SMALLEST_TEXT} px`)),
  ];
})();
