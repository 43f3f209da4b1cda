// Views are functions from state to a tree of h(), and mount() keeps the document
// like that tree. Text only ever becomes text nodes and attribute values.

/**
 * Attributes, on* handlers, and: `key` for identity among siblings, `style` as an
 * object, and `created`, which gets the element once it is in the document.
 * @typedef {{ [name: string]: any }} Props
 */
/** @typedef {Tag | Element | string | number | boolean | null | undefined | Children} Child */
/** @typedef {Child[]} Children */
/** @typedef {{ identity: unknown, node: Element | Text, props: Props, children: Drawn[], tag?: Tag }} Drawn */

const SVG_TAGS = new Set(["svg", "path", "g", "rect", "text", "image", "linearGradient", "stop"]);
const LIVE_PROPERTIES = new Set(["value", "checked"]);

export class Tag {
  /** @param {string} selector @param {Props} props @param {Children} children */
  constructor(selector, props, children) {
    this.selector = selector;
    this.props = props;
    this.children = children;
  }
}

/** @param {string} selector Such as "p.note". @param {Props | Child} [first] @param {Children} rest */
export function h(selector, first, ...rest) {
  const isProps = first?.constructor === Object;
  return isProps ? new Tag(selector, /** @type {Props} */ (first), rest) : new Tag(selector, {}, [/** @type {Child} */ (first), ...rest]);
}

/** @param {Record<string, unknown>} flags @returns {string} The names of those that hold, as a class. */
export const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");

/** Whether a tree has a tag of some class in its selector. Styles cannot ask this in older browsers. @param {Child} child @param {string[]} names @returns {boolean} */
export const hasTag = (child, ...names) =>
  flatten([child]).some((each) => each instanceof Tag && (each.selector.split(".").slice(1).some((name) => names.includes(name)) || hasTag(each.children, ...names)));

/** @param {Children} children @param {(Tag | Element | string | number)[]} flat */
function flatten(children, flat = []) {
  for (const child of children) {
    if (Array.isArray(child)) flatten(child, flat);
    else if (child !== null && child !== undefined && typeof child !== "boolean" && child !== "") flat.push(child);
  }
  return flat;
}

/** @param {Tag | Element | string | number} child @returns {Drawn} */
function create(child) {
  const drawn = { identity: identityOf(child), props: {}, children: [] };
  if (child instanceof Element) return { ...drawn, node: child };
  if (!(child instanceof Tag)) return { ...drawn, node: document.createTextNode("") };
  const [name] = child.selector.split(".");
  const node = SVG_TAGS.has(name) ? document.createElementNS("http://www.w3.org/2000/svg", name) : document.createElement(name);
  if (child.props.created) queueMicrotask(() => child.props.created(node));
  return { ...drawn, node };
}

/** @param {Tag | Element | string | number} child */
function identityOf(child) {
  if (child instanceof Tag) return child.props.key === undefined ? child.selector : `${child.selector} ${child.props.key}`;
  return child instanceof Element ? child : "#text";
}

/** @param {any} element @param {string} name @param {any} value @param {any} old @param {() => void} redraw */
function setProp(element, name, value, old, redraw) {
  if (name.startsWith("on")) {
    element[name] = value && ((/** @type {Event} */ event) => {
      const result = value(event);
      redraw();
      if (result instanceof Promise) result.finally(redraw);
    });
  } else if (name === "style") {
    for (const key in { ...old, ...value }) if (value?.[key] !== old?.[key]) element.style.setProperty(key, value?.[key] ?? "");
  } else if (LIVE_PROPERTIES.has(name)) {
    if (String(element[name]) !== String(value ?? "")) element[name] = value ?? "";
  } else if (value !== old && name !== "key" && name !== "created") {
    const isFlag = typeof value === "boolean" && !name.startsWith("aria-");
    if (isFlag || value === undefined || value === null) element.toggleAttribute(name, value === true);
    else element.setAttribute(name, value);
  }
}

/** @param {Drawn} drawn @param {Tag} tag @param {() => void} redraw */
function update(drawn, tag, redraw) {
  if (drawn.tag === tag) return; // a view keeps a tag to say that nothing in it has changed
  drawn.tag = tag;
  const element = /** @type {Element} */ (drawn.node);
  const named = [...tag.selector.split(".").slice(1), tag.props.class].filter(Boolean).join(" ");
  /** @type {Props} */
  const props = { ...tag.props, class: named || undefined };
  drawn.children = patch(element, drawn.children, tag.children, redraw); // first, as a select's value needs its options
  for (const name in { ...drawn.props, ...props }) setProp(element, name, props[name], drawn.props[name], redraw);
  drawn.props = props;
}

/** @param {Element} parent @param {Drawn[]} old @param {Children} children @param {() => void} redraw @returns {Drawn[]} */
function patch(parent, old, children, redraw) {
  /** @type {Map<unknown, Drawn[]>} */
  const spare = new Map();
  for (const drawn of old) if (!spare.get(drawn.identity)?.push(drawn)) spare.set(drawn.identity, [drawn]);
  const fresh = flatten(children).map((child) => {
    const drawn = spare.get(identityOf(child))?.shift() ?? create(child);
    if (child instanceof Tag) update(drawn, child, redraw);
    else if (drawn.node instanceof Text && drawn.node.data !== String(child)) drawn.node.data = String(child);
    return drawn;
  });
  // Removing comes first, so that what stays need not move and lose the focus.
  for (const unused of spare.values()) for (const { node } of unused) if (node.parentNode === parent) node.remove();
  let next = parent.firstChild;
  for (const { node } of fresh) {
    if (node === next?.nextSibling) next = node; // only the one that has gone further on is moved
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
  return fresh;
}

/**
 * Draws a view in an element, and again after each of its handlers, and after the
 * promise that a handler returns. Call the result when anything else changes it.
 * @param {Element} element @param {() => Child} view @param {() => void} [afterDrawing]
 */
export function mount(element, view, afterDrawing) {
  /** @type {Drawn[]} */
  let drawn = [];
  let due = false;
  function redraw() {
    if (due) return;
    due = true;
    queueMicrotask(() => {
      due = false;
      drawn = patch(element, drawn, [view()], redraw);
      afterDrawing?.();
    });
  }
  redraw();
  return redraw;
}
