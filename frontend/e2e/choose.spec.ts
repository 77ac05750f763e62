import type { Page } from "@playwright/test";

import { results } from "./api";
import { card, expect, listed, ONE_RUN, plot, points, test, traces } from "./browser";

async function ask(page: Page, text: string) {
  const constraints = page.getByRole("textbox", { name: "Constraints" });
  await constraints.fill(text);
  await constraints.press("Enter");
}

const best = (page: Page) => page.getByRole("list", { name: "Best cores" }).getByRole("listitem");

test("typed constraints give the feasible region and its best cores", async ({ page }) => {
  // With one target, the feasible results fit on one page of the table.
  await page.goto(`/choose?technology=ecp5&${ONE_RUN}&digest_bits=256`);
  await ask(page, "at most 20");
  await expect(page.getByRole("alert")).toContainText("needs a unit");

  await ask(page, "at most 20 kGE, at least 1 Gbit/s");
  await expect
    .poll(async () => (await plot(page)).layout)
    .toMatchObject({ xaxis: { title: { text: "Area (GE)" } }, shapes: [{ x1: 20_000, y0: 1000 }] });
  const feasible = (await points(page)).filter(({ x, y }) => x <= 20_000 && y >= 1000);
  const first = feasible.toSorted((a, b) => b.y / b.x - a.y / a.x)[0]?.name ?? "";
  await expect(listed(page)).toHaveCount(feasible.length);
  await expect(best(page).first().getByRole("link")).toHaveText(first);

  await ask(page, "at most 20.000 GE");
  await expect(card(page, "Your requirements")).toContainText(
    /Read as: area at most 20 GE.*write 20000.*No core meets these constraints/,
  );
});

test("the answer names every cost and condition", async ({ page }) => {
  const query = "technology=ecp5&variant=groestl0-256-interleaved";
  const [result] = await results(page, `${query}&sort=mbps_per_area&descending=true`);
  await page.goto(`/choose?${query}`);
  for (const text of [
    `${result?.brams} block RAMs`,
    `${result?.interface} interface`,
    `optimized for ${result?.optimization_target}`,
    `${result?.effort} effort`,
    "unlimited length",
  ]) {
    await expect(best(page)).toContainText(text);
  }
  expect((await traces(page, "hard-blocks"))[0]?.x).toContain(result?.area);
});

test("filters carry over from Explore, and one retry restores the page", async ({ page }) => {
  await page.goto("/?technology=ecp5&interface=stream64&y=fmax_mhz");
  await expect(listed(page).first()).toBeVisible();
  await page.route("**/api/v1/results**", (route) => route.abort());
  await page.getByRole("link", { name: "Choose" }).click();
  await expect(card(page, "Your requirements").getByRole("alert")).toContainText("does not answer");
  await expect(card(page, "Pareto chart").getByRole("alert")).toBeVisible();
  await page.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).first().click();
  await expect(best(page).first()).toContainText(/on ecp5.*stream64 interface/);
  await expect(listed(page).first()).toBeVisible();
  await expect(page.getByRole("checkbox", { name: /^stream64/ })).toBeChecked();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a workload, shipped or one's own, is charted, chosen for and compared", async ({ page }) => {
  const query = "technology=ecp5&algorithm=sha-256";
  await page.goto(`/?${query}&message_bytes=64`);
  await page.getByLabel("Workload").selectOption("hmac-64");
  await expect(page.getByRole("link", { name: "hashing alone" })).toBeVisible();
  const rows = await results(page, `${query}&workload=hmac-64&sort=workload_time_us`);
  const quickest = rows.find((it) => !it.fault);
  await expect
    .poll(async () => (await traces(page, "front"))[0]?.y)
    .toContain(quickest?.workload_time_us);

  await page.getByRole("link", { name: "Choose" }).click();
  await expect(best(page).first()).toContainText(`${quickest?.variant}`);
  await expect(best(page).first()).toContainText("the hashing alone in hmac-64");

  await page.goto("/compare?variant=sha-256-basic&variant=jh-256-basic&technology=ecp5");
  await page.getByLabel("Workload").selectOption("Your own…");
  const calls = page.getByLabel("Its calls");
  await calls.fill('[[call]]\nfunction = "any"\ncount = -1');
  await page.getByRole("button", { name: "Use it" }).click();
  await expect(page.getByRole("alert")).toContainText("call 1 count");
  await calls.fill('[[call]]\nfunction = "any"\ninput_bytes = 64\ncount = 10');
  await page.getByRole("button", { name: "Use it" }).click();
  await expect(card(page, "Rank across")).toContainText("Workload time for the hashing alone");
  await expect.poll(() => points(page)).toHaveLength(2);
});
