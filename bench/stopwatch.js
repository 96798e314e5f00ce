// Times the panel from an action to the painted frame.

/** Runs in the page, and gives it `timed`. */
function stopwatch() {
  const find = (selector) => document.querySelector("veglas-panel").shadowRoot.querySelector(selector);
  const painted = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
  // The action starts with a frame, so an idle wait for the next one isn't counted as work.
  const time = async (act, selector) => {
    const before = find(selector)?.textContent;
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    act();
    for (await painted(); [before, undefined].includes(find(selector)?.textContent); await painted()) {
      if (performance.now() - start > 30_000) throw new Error(`${selector} did not change`);
      await new Promise(requestAnimationFrame);
    }
    return performance.now() - start;
  };
  // The longest that the page has stood still, in a frame that showed no progress bar.
  let [stall, watch] = [0, null];
  const frame = (last, wasBusy) => {
    const now = performance.now();
    if (!wasBusy) stall = Math.max(stall, now - last);
    const isBusy = Boolean(document.querySelector("veglas-panel")?.shadowRoot?.querySelector("progress"));
    watch = requestAnimationFrame(() => frame(now, isBusy));
  };
  window.timed = {
    watch: () => frame(performance.now(), false),
    stall() {
      cancelAnimationFrame(watch);
      return [stall, (stall = 0)][0];
    },
    drop(files, selector) {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
      return time(() => find(".drop-area").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true })), selector);
    },
    type(field, text, selector) {
      return time(() => Object.assign(find(field), { value: text }).dispatchEvent(new InputEvent("input", { bubbles: true })), selector);
    },
    click: (button, selector) => time(() => find(button).click(), selector),
    go: (route, selector) => time(() => (location.hash = route), selector),
  };
}

export const timed = (page, action, ...values) => page.evaluate(([action, values]) => window.timed[action](...values), [action, values]);

export async function open(browser, url) {
  const page = await browser.newPage({ locale: "en-GB" });
  await page.addInitScript(stopwatch);
  await page.goto(url);
  await page.locator("h1").waitFor();
  return page;
}
