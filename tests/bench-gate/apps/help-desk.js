import { createApp, reactive, ref, watchEffect } from "vue/dist/vue.esm-bundler.js";
import { createRouter, createWebHistory, useRoute, useRouter } from "vue-router";
import ElementPlus, { ElMessage } from "element-plus";
import "element-plus/dist/index.css";
import "element-plus/theme-chalk/dark/css-vars.css";
import "element-plus/theme-chalk/display.css";

const PAGE_SIZE = 8;
const TEAMS = ["Billing", "Devices", "Network"];

const Tickets = {
  setup() {
    const view = reactive({ search: "", team: "", openOnly: false, sort: "id", order: "ASC", page: 1 });
    const rows = ref([]), total = ref(0), showsTargets = ref(false);
    watchEffect(async onCleanup => {
      let isStale = false;
      onCleanup(() => { isStale = true; });
      const query = new URLSearchParams({ q: view.search, _sort: view.sort, _order: view.order,
        _start: (view.page - 1) * PAGE_SIZE, _end: view.page * PAGE_SIZE });
      if (view.team) query.set("team", view.team);
      if (view.openOnly) query.set("status", "Open");
      const response = await fetch("/api/tickets?" + query), found = await response.json();
      if (isStale) return;
      rows.value = found;
      total.value = Number(response.headers.get("X-Total-Count"));
    });
    const sortBy = ({ prop, order }) =>
      Object.assign(view, { sort: order ? prop : "id", order: order === "descending" ? "DESC" : "ASC", page: 1 });
    return { view, rows, total, showsTargets, sortBy, TEAMS, PAGE_SIZE };
  },
  template: `
    <h1>Tickets</h1>
    <div class="toolbar">
      <el-input v-model="view.search" placeholder="Search tickets" aria-label="Search tickets" clearable @input="view.page = 1" />
      <el-select v-model="view.team" placeholder="Any team" aria-label="Team" clearable @change="view.page = 1">
        <el-option v-for="team in TEAMS" :key="team" :value="team" :label="team" />
      </el-select>
      <el-checkbox v-model="view.openOnly" @change="view.page = 1">Open only</el-checkbox>
      <el-button @click="showsTargets = true">Response targets</el-button>
    </div>
    <el-table :data="rows" @sort-change="sortBy">
      <el-table-column prop="subject" label="Subject" sortable="custom" min-width="220">
        <template #default="{ row }"><router-link :to="'/tickets/' + row.id">{{ row.subject }}</router-link></template>
      </el-table-column>
      <el-table-column prop="team" label="Team" min-width="100" />
      <el-table-column prop="status" label="Status" min-width="100" />
      <el-table-column prop="replies" label="Replies" sortable="custom" min-width="110" />
    </el-table>
    <el-pagination v-model:current-page="view.page" :page-size="PAGE_SIZE" :total="total" layout="total, prev, pager, next" />
    <el-dialog v-model="showsTargets" title="Response targets" width="min(480px, 90%)">
      We answer an outage within an hour, and any other ticket within a working day.
    </el-dialog>`,
};

const Ticket = {
  setup() {
    const ticket = ref();
    fetch("/api/tickets/" + useRoute().params.id).then(async response => { ticket.value = await response.json(); });
    return { ticket };
  },
  template: `
    <template v-if="ticket">
      <h1>{{ ticket.subject }}</h1>
      <el-descriptions :column="1" border>
        <el-descriptions-item label="Team">{{ ticket.team }}</el-descriptions-item>
        <el-descriptions-item label="Status">{{ ticket.status }}</el-descriptions-item>
        <el-descriptions-item label="Replies">{{ ticket.replies }}</el-descriptions-item>
      </el-descriptions>
    </template>`,
};

const NewTicket = {
  setup() {
    const router = useRouter(), form = ref();
    const ticket = reactive({ name: "", email: "", subject: "", team: TEAMS[0], details: "" });
    const rules = {
      name: { required: true, message: "Enter your name" },
      email: { required: true, type: "email", message: "Enter an email address" },
      subject: { required: true, message: "Enter a subject" },
    };
    const isValid = () => form.value.validate().catch(() => false);
    async function submit() {
      if (!(await isValid())) return;
      const response = await fetch("/api/tickets", {
        method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(ticket),
      }).catch(() => null);
      if (!response?.ok) return ElMessage.error("The ticket could not be sent");
      ElMessage.success("Ticket sent");
      router.push("/tickets");
    }
    return { form, ticket, rules, submit, TEAMS };
  },
  template: `
    <h1>New ticket</h1>
    <p class="hint">Never include a password. Our staff will not ask for one.</p>
    <el-form ref="form" :model="ticket" :rules="rules" label-position="top" @submit.prevent="submit">
      <div class="sender">
        <el-form-item label="Your name" prop="name"><el-input v-model="ticket.name" /></el-form-item>
        <el-form-item label="Email" prop="email"><el-input v-model="ticket.email" /></el-form-item>
      </div>
      <div class="problem">
        <el-form-item label="Subject" prop="subject"><el-input v-model="ticket.subject" /></el-form-item>
        <el-form-item label="Team" prop="team">
          <el-radio-group v-model="ticket.team"><el-radio v-for="team in TEAMS" :key="team" :value="team">{{ team }}</el-radio></el-radio-group>
        </el-form-item>
        <el-form-item label="Details" prop="details"><el-input v-model="ticket.details" type="textarea" /></el-form-item>
      </div>
      <el-button type="primary" native-type="submit">Send ticket</el-button>
    </el-form>`,
};

const App = {
  setup: () => ({ showsMenu: ref(false), links: { "/tickets": "Tickets", "/tickets/new": "New ticket", "/hours": "Opening hours" } }),
  template: `
    <el-container>
      <el-header>
        <strong>Help desk</strong>
        <nav class="hidden-sm-and-down"><router-link v-for="(text, to) in links" :key="to" :to="to">{{ text }}</router-link></nav>
        <el-button class="hidden-md-and-up" @click="showsMenu = true">Menu</el-button>
      </el-header>
      <el-main><router-view /></el-main>
    </el-container>
    <el-drawer v-model="showsMenu" title="Menu" size="260px">
      <p v-for="(text, to) in links" :key="to"><router-link :to="to" @click="showsMenu = false">{{ text }}</router-link></p>
    </el-drawer>`,
};

const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => document.documentElement.classList.toggle("dark", dark.matches);
dark.addEventListener("change", followTheme);
followTheme();

const routes = [
  { path: "/tickets", alias: "/", component: Tickets },
  { path: "/tickets/new", component: NewTicket },
  { path: "/tickets/:id", component: Ticket },
  { path: "/hours", component: { template: "<h1>Opening hours</h1><p>The desk is staffed on weekdays, from eight to six.</p>" } },
];
createApp(App).use(createRouter({ history: createWebHistory(), routes })).use(ElementPlus).mount("#app");
