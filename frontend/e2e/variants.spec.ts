import { alter, results } from "./api";
import { card, expect, ONE_RUN, points, test, traces } from "./browser";
import { upload } from "./upload";

test("ticked variants stand side by side, ranked across technologies", async ({ page }) => {
  await page.goto(
    `/?technology=ecp5&algorithm=keccak-256&algorithm=jh-256&interface=wide&${ONE_RUN}`,
  );
  for (const name of ["keccak-256-basic", "jh-256-basic"]) {
    await page.getByRole("checkbox", { name: `Compare ${name}`, exact: true }).check();
  }
  await page.getByRole("link", { name: "Compare 2 variants" }).click();
  const ranks = await points(card(page, "Rank across technologies"));
  const seconds = ranks.filter(({ y }) => y === 2).map(({ name }) => name);
  expect(seconds).toEqual(["jh-256-basic", "jh-256-basic", "jh-256-basic"]);

  const ecp5 = card(page, "On Lattice ECP5");
  await expect(ecp5.getByRole("columnheader")).toHaveText([/Figure/, /keccak/, /jh/]);
  await expect(page.getByLabel("Effort")).toHaveValue("quick");
  await expect(ecp5).toContainText("relative to sha-256-basic");
  await expect(ecp5.getByRole("row", { name: /^Area/ })).toContainText("×");
  await expect(ecp5.getByRole("row", { name: /576-bit/ }).getByRole("cell")).toHaveText([
    /\d/,
    "–",
  ]);
});

test("a variant's page has all that is known of it", async ({ page }) => {
  await page.goto("/variants");
  await page.getByLabel("Search the variants").fill("sha-256 round");
  await page.getByRole("link", { name: "sha-256-basic", exact: true }).click();
  await expect(page.getByRole("radio", { name: /, wide,/, checked: true })).toBeVisible();
  await page.getByRole("radio", { name: "osu018, wide, throughput, thorough" }).check();

  await expect(card(page, "Description")).toContainText("512-bit blocks");
  await expect(card(page, /^On OSU/)).toContainText(/Power at 25 MHz.*leakage/);
  const [front] = await traces(card(page, "Trade-off curve"), "front");
  expect(new Set(front?.x.filter(Boolean)).size).toBeGreaterThanOrEqual(4);
  const [latency] = await traces(card(page, "Latency against message length"), "wide");
  expect(latency?.y[latency.x.indexOf(64)]).toBe(5 + 2 * 66);
  await expect(card(page, "Area by cell type")).toContainText("DFFPOSX1");
  await expect(card(page, "Critical path, by cell")).toContainText("DFFPOSX1");
  await expect(card(page, "How it stands")).toContainText("shipped results for sha-256 on osu018");
  await expect(card(page, "Verification")).toContainText("reset in the middle of a message");
  await expect(card(page, "Provenance")).toContainText("yosys 0.69");
  await expect(card(page, "Cite this version")).toContainText("@misc{hashfront-sha-256-basic");
  await card(page, "Sources").getByText("sha256_core.sv").click();
  await expect(card(page, "Sources")).toContainText("module sha256_core");
});

test("earlier versions stay, and an author's text stays text", async ({ page, request }) => {
  for (const description of ["<b>x</b>", "a_b&c"]) {
    await expect(await upload(request, "versioned", description)).toBeOK();
  }
  await page.goto("/variants/versioned");
  await expect(card(page, "Description")).toContainText("a_b&c");
  await expect(page.getByText("This version has no result yet")).toBeVisible();
  const changes = page.getByRole("group", { name: "Changes in variant.toml" });
  await expect(changes).toContainText(/−description = "<b>x<\/b>".*\+description = "a_b&c"/);
  await card(page, "Versions").getByRole("link").last().click();
  await expect(
    page.getByText("This version goes on the chart once a run has verified it"),
  ).toBeVisible();
  await expect(card(page, "Description")).toContainText("<b>x</b>");
});

test("a result from before layout stands beside its layout, and says what its energy lacks", async ({
  page,
}) => {
  const [layout] = await results(page, "variant=sha-256-basic&technology=sky130hd");
  const [before] = await results(page, "variant=sha-256-basic&technology=osu018&interface=wide");
  await alter(page, ({ run_id }) =>
    run_id === before?.run_id ? { technology: "sky130hd-synth" } : {},
  );
  await page.goto(`/variants/sha-256-basic?result=${before?.run_id}`);
  await expect(card(page, /^On SkyWater/)).toContainText(
    /clock tree are missing.* to [\d.]+ times/,
  );
  const stages = card(page, "Before and after layout");
  for (const result of [before, layout]) {
    const area = Math.round(result?.area ?? 0).toLocaleString("en");
    await expect(stages.getByRole("row", { name: /^Area/ })).toContainText(area);
  }
  await stages.getByRole("link", { name: "The layout" }).click();
  await expect(card(page, "From synthesis to layout")).toBeVisible();
});

test("a layout is drawn, beside what it did to each figure", async ({ page }) => {
  await page.goto("/variants/sha-256-basic");
  await page.getByRole("radio", { name: /^nangate45,/ }).check();
  const picture = page.getByRole("img", { name: /placed cells/ });
  await expect(picture).toHaveJSProperty("naturalWidth", 400);
  await expect(card(page, /^Layout/)).toContainText("estimated from global routes");
  const moved = card(page, "From synthesis to layout");
  await expect(moved.getByRole("row", { name: /^Cell area/ })).toContainText(/\+[\d.]+%/);
  await expect(moved.getByRole("row", { name: /^Energy/ })).toContainText("%");
  await expect(card(page, "Provenance")).toContainText("liberty-sha256");
});
