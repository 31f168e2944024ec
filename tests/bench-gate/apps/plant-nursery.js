import { LitElement, css, html, nothing } from "lit";
import { serialize } from "@shoelace-style/shoelace/dist/shoelace.js";

const PAGE_SIZE = 6;
const shared = css`
  a { color: var(--sl-color-primary-700); }
  form { display: grid; gap: 16px; max-width: 440px; }
  .row { display: flex; flex-wrap: wrap; gap: 12px; align-items: end; margin: 16px 0; }
  .cards { display: grid; gap: 16px; grid-template-columns: repeat(auto-fill, minmax(260px, 1fr)); }
  .chip { padding: 10px 16px; border: 1px solid var(--sl-color-neutral-300); border-radius: 4px; cursor: pointer; }
`;

customElements.define("plant-list", class extends LitElement {
  static styles = shared;
  static properties = { view: { state: true }, plants: { state: true } };

  constructor() {
    super();
    this.show({ search: "", light: "", sort: "id" });
  }

  async show(change) {
    const view = (this.view = { ...this.view, page: 1, ...change });
    const query = new URLSearchParams({ q: view.search, _sort: view.sort,
      _start: (view.page - 1) * PAGE_SIZE, _end: view.page * PAGE_SIZE });
    if (view.light) query.set("light", view.light);
    const response = await fetch("/api/plants?" + query), plants = await response.json();
    if (view !== this.view) return;
    this.pages = Math.max(1, Math.ceil(response.headers.get("X-Total-Count") / PAGE_SIZE));
    this.plants = plants;
  }

  openDelivery() {
    this.renderRoot.querySelector("sl-dialog").show();
  }

  render() {
    const { page } = this.view;
    return html`
      <h1>Plants</h1>
      <div class="row">
        <sl-input label="Search" type="search" clearable @sl-input=${event => this.show({ search: event.target.value })}></sl-input>
        <sl-select label="Light" placeholder="Any" clearable @sl-change=${event => this.show({ light: event.target.value })}>
          ${["Sun", "Shade", "Indoors"].map(light => html`<sl-option value=${light}>${light}</sl-option>`)}
        </sl-select>
        <sl-radio-group label="Sort by" value="id" @sl-change=${event => this.show({ sort: event.target.value })}>
          <sl-radio-button value="id">Featured</sl-radio-button>
          <sl-radio-button value="name">Name</sl-radio-button>
          <sl-radio-button value="price">Price</sl-radio-button>
        </sl-radio-group>
        <sl-button @click=${this.openDelivery}>Delivery times</sl-button>
      </div>
      <div class="cards">
        ${this.plants?.map(plant => html`
          <sl-card>
            <a slot="header" href="/plants/${plant.id}">${plant.name}</a>
            <sl-tag size="small">${plant.light}</sl-tag>
            <sl-format-number type="currency" currency="EUR" value=${plant.price}></sl-format-number>
          </sl-card>`)}
      </div>
      ${this.plants?.length === 0 ? html`<p>No plants match.</p>` : nothing}
      <div class="row pager">
        <sl-button ?disabled=${page === 1} @click=${() => this.show({ page: page - 1 })}>Previous</sl-button>
        <p>Page ${page} of ${this.pages}</p>
        <sl-button ?disabled=${page >= this.pages} @click=${() => this.show({ page: page + 1 })}>Next</sl-button>
      </div>
      <sl-dialog label="Delivery times">Plants leave the nursery on Tuesdays, and arrive within three days.</sl-dialog>`;
  }
});

customElements.define("plant-page", class extends LitElement {
  static properties = { plant: { state: true } };

  async firstUpdated() {
    this.plant = await (await fetch("/api" + location.pathname)).json();
  }

  render() {
    return this.plant && html`
      <h1>${this.plant.name}</h1>
      <p>Where it grows best: ${this.plant.light}.</p>
      <sl-details summary="Care">Water it when the top of the soil is dry.</sl-details>`;
  }
});

customElements.define("quote-form", class extends LitElement {
  static styles = shared;
  static properties = { outcome: { state: true } };

  async submit(event) {
    event.preventDefault();
    if (!event.target.reportValidity()) return;
    const answers = serialize(event.target);
    const response = await fetch("/api/quotes", {
      method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(answers),
    }).catch(() => null);
    this.outcome = response?.ok ? "Thank you. We will write within two days." : "The request could not be sent.";
  }

  render() {
    const contact = html`
      <sl-input name="name" label="Name" required></sl-input>
      <sl-input name="email" label="Email" type="email" required></sl-input>`;
    const garden = html`
      <sl-input name="town" label="Town" required></sl-input>
      <sl-textarea name="wishes" label="What would you like planted?"></sl-textarea>
      <sl-checkbox name="visit">Visit my garden first</sl-checkbox>`;
    return html`
      <h1>Get a quote</h1>
      <form @submit=${this.submit}>
        ${contact} ${garden}
        <sl-button type="submit" variant="primary">Request a quote</sl-button>
        <sl-alert ?open=${this.outcome}>${this.outcome}</sl-alert>
      </form>`;
  }
});

customElements.define("nursery-app", class extends LitElement {
  static styles = shared;

  firstUpdated() {
    addEventListener("popstate", () => this.requestUpdate());
    this.addEventListener("click", event => {
      const link = event.composedPath().find(node => node.localName === "a");
      if (!link) return;
      event.preventDefault();
      history.pushState(null, "", link.href);
      this.requestUpdate();
    });
  }

  screen() {
    if (location.pathname === "/quote") return html`<quote-form></quote-form>`;
    return location.pathname.startsWith("/plants/") ? html`<plant-page></plant-page>` : html`<plant-list></plant-list>`;
  }

  render() {
    return html`
      <nav class="row"><strong>Plant nursery</strong><a href="/plants">Plants</a><a href="/quote">Get a quote</a></nav>
      <main>${this.screen()}</main>`;
  }
});

const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => document.documentElement.classList.toggle("sl-theme-dark", dark.matches);
dark.addEventListener("change", followTheme);
followTheme();
