// chat.mjs URL PROMPT: opens VS Code in a browser, sends its agent a prompt, and stays open.
import { execFileSync } from "node:child_process"
import { chromium } from "playwright-core"

const [url, prompt] = process.argv.slice(2)
const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim()
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] })
const page = await browser.newPage({ viewport: { width: 1400, height: 900 } })
page.setDefaultTimeout(240_000)
await page.goto(url)

// The list of models starts the extension that provides them.
// The picker offers it only once the workbench has settled.
const picker = page.locator(".chat-input-toolbars [aria-label*='model' i]").first()
const manage = page.getByText("Manage Models").first()
for (let tries = 0; tries < 80 && !(await manage.isVisible()); tries++) {
  await page.keyboard.press("Escape")
  await picker.click()
  await page.waitForTimeout(3000)
}
await manage.click()
await page.getByText("Mock model").first().waitFor()
await page.keyboard.press("Escape")

await page.locator(".interactive-input-editor").first().click()
await page.keyboard.type(prompt)
await page.keyboard.press("Enter")
console.log("The prompt is sent.")
