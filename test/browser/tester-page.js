/** Drives the tester as a user would. Every action returns once the answer is up to date. */
export class TesterPage {
  constructor(page) {
    this.page = page;
  }

  async settle() {
    await this.page.locator('#answer[aria-busy="false"]').waitFor();
  }

  async open(url) {
    await this.page.goto(url);
    await this.settle();
  }

  /** Pastes over whatever an editor holds. */
  async paste(id, text, { selectAll = true } = {}) {
    const content = this.page.locator(`#${id} .cm-content`);
    await content.focus();
    if (selectAll) await this.page.keyboard.press("ControlOrMeta+a");
    await content.evaluate((node, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      node.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
    await this.settle();
  }

  async fill(name, text) {
    await this.page.fill(`[name=${name}]`, text);
    await this.settle();
  }

  async choose(name, value) {
    const select = this.page.locator(`select[name=${name}]`);
    if (await select.count()) await select.selectOption(value);
    else await this.page.check(`[name=${name}][value=${value}]`);
    await this.settle();
  }

  async press(name) {
    await this.page.getByRole("button", { name }).first().click();
    await this.settle();
  }

  texts(selector) {
    return this.page.locator(selector).allTextContents();
  }

  async text(selector) {
    return (await this.texts(selector)).join("\n");
  }

  editorText(id) {
    return this.text(`#${id} .cm-line`);
  }

  waitForNotice(text) {
    return this.page.locator("#notice", { hasText: text }).waitFor();
  }
}
