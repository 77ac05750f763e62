import { expect, exported, listed, ONE_RUN, plot, rowsOf, test } from "./browser";

const VIEW = `/?technology=osu018&algorithm=sha3-512&${ONE_RUN}&sort=area&message_bytes=1500`;

test("tables and pictures are those of the view", async ({ page }) => {
  await page.goto(VIEW);
  await expect(listed(page)).toHaveCount(6);
  const shown = await listed(page).allTextContents();

  const csv = rowsOf(await exported(page, "Table as CSV"));
  expect(csv).toMatchObject(shown.map((variant) => ({ variant, message_bytes: "1500" })));
  const json: unknown = JSON.parse((await exported(page, "Table as JSON")).toString());
  expect(json).toMatchObject(shown.map((variant) => ({ variant })));
  const latex = (await exported(page, "Table as LaTeX")).toString();
  expect(latex).toMatch(new RegExp(["toprule", ...shown, "bottomrule"].join(".*"), "s"));

  const svg = (await exported(page, "Chart as SVG")).toString();
  expect(svg).toContain(`>${shown[0]}<`);
  expect(svg).not.toContain("<image");
  const png = await exported(page, "Chart as PNG");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 3000]);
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
