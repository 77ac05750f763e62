import { card, expect, labels, listed, ONE_RUN, plot, points, test, traces } from "./browser";

test("it opens on the fair view, coloured by family and shaped by interface", async ({ page }) => {
  await page.goto("/");
  await expect(page.getByRole("group", { name: "Active filters" }).getByRole("button")).toHaveText([
    "Digest bits: 256",
    "Messages in flight: 1",
    "Effort: quick",
  ]);
  const all = await points(page);
  const [wide, narrow, other] = ["jh-256-basic", "jh-256-basic-hs16", "blake-256-4g"].map((name) =>
    all.find((point) => point.name === name),
  );
  expect([narrow?.colour === wide?.colour, other?.colour === wide?.colour]).toEqual([true, false]);
  expect([narrow?.shape === wide?.shape, other?.shape === wide?.shape]).toEqual([false, true]);
});

test("filters show counts and live in the address", async ({ page }) => {
  await page.goto("/?technology=ecp5");
  await page.getByRole("checkbox", { name: "skein-512-256 2" }).check();
  await expect(listed(page)).toHaveCount(2);
  await expect(page.getByRole("checkbox", { name: "stream64 0" })).toBeDisabled();
  await page.getByRole("checkbox", { name: "handshake16 1" }).check();
  await page.getByRole("checkbox", { name: "throughput-per-area 1" }).check();
  await page.getByLabel("Technology").selectOption("osu018");
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("OSU");
  await expect(listed(page)).toHaveText(["skein-512-256-unroll4-hs16"]);
  await page.goBack();
  await expect(page.getByLabel("Technology")).toHaveValue("ecp5");
});

test("an empty chart says why, and offers a way out", async ({ page }) => {
  await page.goto(`/?technology=ecp5&algorithm=skein-512-256&interface=stream64&${ONE_RUN}`);
  await expect(page.getByText("No result passes all these filters")).toBeVisible();
  await page.getByRole("button", { name: "Any interface (2 results)" }).click();
  await page.getByLabel("Y axis", { exact: true }).selectOption("Energy");
  await expect(page.getByText("Energy is not measured on ecp5")).toBeVisible();
  await page.getByRole("button", { name: "Switch to osu018" }).click();
  await expect.poll(() => points(page)).toHaveLength(2);
});

test("axes are log or linear, with lines of equal throughput per area", async ({ page }) => {
  await page.goto("/?technology=ecp5");
  const [guides] = await traces(page, "guides");
  const ratios = [0, 1].map((at) => Number(guides?.y[at]) / Number(guides?.x[at]));
  expect(ratios[0]).toBeCloseTo(ratios[1] ?? NaN);
  await page.getByLabel("X axis log scale").uncheck();
  await expect
    .poll(async () => (await plot(page)).layout)
    .toMatchObject({ xaxis: { type: "linear" }, yaxis: { type: "log" } });
});

test("the front follows each figure's better direction", async ({ page }) => {
  await page.goto("/?technology=osu018&effort=quick&digest_bits=256");
  for (const [figure, best] of [
    ["Energy", Math.min],
    ["Frequency", Math.max],
    ["Power", Math.min],
  ] as const) {
    await page.getByLabel("Y axis", { exact: true }).selectOption(figure);
    await expect.poll(async () => (await plot(page)).layout.yaxis.title.text).toContain(figure);
    const [front] = await traces(page, "front");
    expect(front?.y).toContain(best(...(await points(page)).map((point) => point.y)));
  }
});

test("each algorithm can have a front, and labels never overlap", async ({ page }) => {
  const algorithms = ["sha-256", "sha3-256", "blake-256", "jh-256", "keccak-256", "skein-512-256"];
  await page.goto(`/?technology=ecp5&algorithm=${algorithms.join("&algorithm=")}&${ONE_RUN}`);
  await page.getByLabel("Front", { exact: true }).selectOption("One per algorithm");
  await expect.poll(() => traces(page, "front")).toHaveLength(algorithms.length);
  const front = page
    .getByRole("row")
    .filter({ has: page.locator("td .tag", { hasText: "front" }) });
  const names = await front.getByRole("link").allTextContents();
  expect(await labels(page)).toEqual(names.sort());

  const texts = await page.locator(".textpoint text").all();
  const boxes = (await Promise.all(texts.map((text) => text.boundingBox()))).filter((it) => !!it);
  const overlapping = boxes.filter((a, at) =>
    boxes
      .slice(0, at)
      .some((b) => a.x < b.x + b.width && b.x < a.x + a.width && Math.abs(a.y - b.y) < a.height),
  );
  expect(overlapping).toEqual([]);
});

test("a line joins the points of a sweep", async ({ page }) => {
  await page.goto("/?technology=ecp5&algorithm=sha3-512");
  const all = await points(page);
  const areas = [2, 4, 8].map((n) => all.find(({ name }) => name === `sha3-512-fold${n}`)?.x);
  expect((await traces(page, "sweep")).map((trace) => trace.x)).toEqual([[...areas, null]]);
});

test("the table sorts, and is linked to the chart both ways", async ({ page }) => {
  await page.goto("/?technology=ecp5&algorithm=sha3-512");
  const largest = (await points(page)).toSorted((a, b) => b.x - a.x)[0]?.name ?? "";
  await page.getByRole("button", { name: "Area", exact: true }).click();
  await expect(listed(page).first()).toHaveText(largest);

  await page.getByRole("button", { name: `Show ${largest} on the chart` }).click();
  await expect.poll(async () => (await traces(page, "selected"))[0]?.x).toHaveLength(1);
  await page.getByRole("button", { name: "Clear the selection" }).click();

  const last = (await points(page)).at(-1)?.name ?? "";
  await page.locator(".points .point").last().click({ force: true });
  await expect(page.locator("tr[aria-current]")).toContainText(last);
});

test("a message length moves the points and the front", async ({ page }) => {
  await page.goto(`/?technology=ecp5&digest_bits=256&interface=wide&${ONE_RUN}`);
  const speed = async () => (await points(page)).find(({ name }) => name === "sha-256-basic")?.y;
  const [unlimited = NaN, front] = [await speed(), await traces(page, "front")];
  await page.getByRole("slider", { name: "Message length" }).press("Home");
  await expect(page.getByLabel("Message bytes")).toHaveValue("8");
  // 64 bits in the 71 cycles of a message of one block, where 512 take 66.
  await expect.poll(speed).toBeCloseTo(((unlimited * 66) / 512) * (64 / 71));
  expect(await traces(page, "front")).not.toEqual(front);
  await page.getByLabel("Message bytes").clear();
  await expect.poll(speed).toBe(unlimited);
});

test("typed constraints give the feasible region and its best cores", async ({ page }) => {
  await page.goto("/choose?technology=ecp5&effort=quick&digest_bits=256");
  const constraints = page.getByRole("textbox", { name: "Constraints" });
  await constraints.fill("at most 20");
  await constraints.press("Enter");
  await expect(page.getByRole("alert")).toContainText("needs a unit");

  await constraints.fill("at most 20 kGE, at least 1 Gbit/s");
  await constraints.press("Enter");
  await expect(page.getByLabel("Technology")).toHaveValue("osu018");
  await expect
    .poll(async () => (await plot(page)).layout.shapes)
    .toMatchObject([{ x1: 20_000, y0: 1000 }]);
  const feasible = (await points(page)).filter(({ x, y }) => x <= 20_000 && y >= 1000);
  const best = feasible.toSorted((a, b) => b.y / b.x - a.y / a.x)[0]?.name ?? "";
  await expect(listed(page)).toHaveCount(feasible.length);
  await expect(page.getByRole("list", { name: "Best cores" }).getByRole("link").first()).toHaveText(
    best,
  );

  await constraints.fill("at most 1 kGE");
  await constraints.press("Enter");
  await expect(card(page, "Your requirements")).toContainText("No core meets these constraints");
});

test("seeds give error bars, and a mixture of efforts is flagged", async ({ page }) => {
  await page.goto(
    "/?technology=ecp5&variant=sha-256-basic&optimization_target=throughput-per-area&y=fmax_mhz",
  );
  const [bars] = await traces(page, "spread of y");
  expect(bars?.y).toHaveLength(1);
  expect(Number(bars?.y[0])).toBeLessThan(Math.max(...(await points(page)).map((it) => it.y)));
  await page.getByRole("button", { name: "Only quick" }).click();
  await expect(page.getByText("mixes efforts")).toHaveCount(0);
  await expect.poll(async () => (await traces(page, "spread of y"))[0]?.y).toEqual([]);
});

test("a point from older tools can be measured again", async ({ page }) => {
  // No shipped result is stale, so one is aged on its way to the page.
  await page.route("**/results/chart?*", async (route) => {
    const json = (await (await route.fetch()).json()) as { points: { variant: string }[] };
    const old = json.points.find((it) => it.variant === "aes-128-compact");
    Object.assign(old ?? {}, { tools: "yosys 0.9" });
    await route.fulfill({ json });
  });
  await page.goto("/?technology=virtex6&y=bits_per_cycle");
  await expect(page.getByText(/mixes tool versions.*yosys 0\.9/)).toBeVisible();
  await page.getByRole("button", { name: "Measure 1 stale point again" }).click();
  await page.getByRole("link", { name: "1 run started" }).click();
  await expect(page.getByRole("row", { name: /aes-128-compact/ })).toContainText("virtex6");
});

test("the yardstick is shown, and joins no front", async ({ page }) => {
  await page.goto("/?technology=ecp5&variant=aes-128-compact&variant=jh-256-basic&effort=quick");
  expect(await labels(page)).toEqual(["aes-128-compact (yardstick)", "jh-256-basic"]);
  expect((await traces(page, "front"))[0]?.x.filter(Boolean)).toHaveLength(1);
});
