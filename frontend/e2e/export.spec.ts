import { download, expect, exported, listed, ONE_RUN, plot, rowsOf, test } from "./browser";

const VIEW = `/choose?technology=ecp5&algorithm=sha3-512&${ONE_RUN}&sort=area&message_bytes=1500&constraints=over+1500+LUTs`;
const CONDITIONS = [/ecp5/i, /throughput-per-area/, /quick/, /1,500 B/i, /more than 1,500 LUT/];

test("tables and pictures are those of the view, with its conditions", async ({ page }) => {
  await page.goto(VIEW);
  await expect(listed(page).nth(2)).toBeVisible();
  // The table adds the function to the name of a core that has several.
  const shown = (await listed(page).allTextContents()).map((name) =>
    name.replace(" (sha3-512)", ""),
  );

  const csv = rowsOf(await exported(page, "Table as CSV"));
  expect(csv).toMatchObject(shown.map((variant) => ({ variant, message_bytes: "1500" })));
  const json: unknown = JSON.parse((await exported(page, "Table as JSON")).toString());
  expect(json).toMatchObject(shown.map((variant) => ({ variant })));
  const latex = (await exported(page, "Table as LaTeX")).toString();
  expect(latex.match(/^sha3-[\w-]+/gm)).toEqual(shown);

  const svg = (await exported(page, "Chart as SVG")).toString();
  expect(svg).toMatch(/>sha3-512-[\w-]+</);
  expect(svg).not.toContain("<image");
  for (const text of [csv[0]?.conditions, latex, svg.replace(/(<[^>]*>)+/g, " ")]) {
    for (const condition of CONDITIONS) expect(text).toMatch(condition);
  }
  const png = await exported(page, "Chart as PNG");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 3000]);

  for (const [item, widthMm] of [
    [/One column.*SVG/, 85],
    [/Two columns.*SVG/, 178],
  ] as const) {
    const printed = (await exported(page, item)).toString();
    expect(printed).toContain(`width="${widthMm}mm"`);
    const ptPerUnit = ((widthMm / 25.4) * 72) / Number(/viewBox="0 0 (\d+)/.exec(printed)?.[1]);
    const sizes = [...printed.matchAll(/font-size(?:: |=")([\d.]+)/g)].map(([, it]) => Number(it));
    expect(Math.min(...sizes) * ptPerUnit).toBeGreaterThan(6.5);
  }

  await page.getByRole("button", { name: "Export" }).click();
  await page.getByRole("menuitem", { name: "Choose the columns" }).click();
  const dialog = page.getByRole("dialog");
  for (const name of ["Variant", "Latency"]) await dialog.getByLabel(name, { exact: true }).check();
  const [first = {}] = rowsOf(await download(page, dialog.getByRole("link", { name: "Save CSV" })));
  expect(Object.keys(first)).toEqual(["variant", "latency_us", "stale", "fault", "conditions"]);
});

test("a link restores the view", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("/");
  await page.getByLabel("Y axis", { exact: true }).selectOption("Frequency");
  await page.getByLabel("Y axis log scale").uncheck();
  await page.getByRole("checkbox", { name: /^wide/ }).check();
  await expect(page.getByRole("cell", { name: "handshake16" })).toHaveCount(0);
  await page.getByRole("button", { name: "Copy link" }).click();

  const other = await context.newPage();
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(listed(other)).toHaveText(await listed(page).allTextContents());
  await expect.poll(() => plot(other)).toEqual(await plot(page));
});
