import * as React from "react";
import { createRoot } from "react-dom/client";
import { BrowserRouter, Link, useNavigate } from "react-router-dom";
import { Card, CardContent, Grid, Typography } from "@mui/material";
import * as RA from "react-admin";
import rest from "ra-data-json-server";

const api = rest("/api");
const provider = { ...api, getList: (resource, params) => api.getList(resource, params) };
const plans = ["free", "team", "business"].map(id => ({ id, name: id }));
const filters = [
  <RA.SearchInput source="q" alwaysOn />,
  <RA.SelectInput source="plan" label="Plan" choices={plans} alwaysOn />,
];
const Table = () => {
  const navigate = useNavigate();
  return (
    <RA.Datagrid rowClick="edit">
      <RA.TextField source="name" />
      <RA.EmailField source="email" />
      <RA.TextField source="city" />
      <RA.TextField source="plan" />
      <RA.NumberField source="total_spent" label="Total spent" options={{ style: "currency", currency: "USD" }} />
      <RA.EditButton />
    </RA.Datagrid>
  );
};
const Cards = () => (
  <div style={{ display: "grid", gridTemplateColumns: "repeat(auto-fill, minmax(240px, 1fr))", gap: 16, padding: 16 }}>
    {(RA.useListContext().data || []).map(record => (
      <RA.RecordContextProvider key={record.id} value={record}>
        <Card variant="outlined"><CardContent>
          <Typography variant="h6">{record.name}</Typography>
          <RA.EmailField source="email" />
          <Typography>{record.city} · {record.plan}</Typography>
          <RA.NumberField source="total_spent" options={{ style: "currency", currency: "USD" }} /> <RA.EditButton />
        </CardContent></Card>
      </RA.RecordContextProvider>
    ))}
  </div>
);
const Customers = () => <RA.List filters={filters}><Table /></RA.List>;
const Name = () => <RA.TextInput source="name" validate={RA.required()} />;
const Fields = () => (
  <>
    <Name />
    <RA.TextInput source="email" label="Email" validate={RA.email()} />
    <RA.TextInput source="city" />
    <RA.SelectInput source="plan" choices={plans} />
  </>
);
const Orders = () => (
  <RA.List>
    <RA.Datagrid>
      <RA.TextField source="reference" />
      <RA.DateField source="date" />
      <RA.ReferenceField source="customer_id" reference="customers" />
      <RA.FunctionField label="Items" render={order => order.basket.length} />
      <RA.NumberField source="total" />
    </RA.Datagrid>
  </RA.List>
);
const Count = ({ title, resource, filter }) => (
  <Card><CardContent>
    <Typography color="text.secondary">{title}</Typography>
    <Typography variant="h4">{RA.useGetList(resource, { filter }).total}</Typography>
    <Link to={"/" + resource}>See all</Link>
  </CardContent></Card>
);
const Dashboard = () => (
  <Grid container spacing={2} mt={1}>
    <Grid item xs={12} md={3}><Count title="Customers" resource="customers" /></Grid>
    <Grid item xs={12} md={3}><Count title="On a team plan" resource="customers" filter={{ plan: "team" }} /></Grid>
    <Grid item xs={12} md={3}><Count title="On a free plan" resource="customers" filter={{ plan: "free" }} /></Grid>
    <Grid item xs={12} md={3}><Count title="Orders" resource="orders" /></Grid>
    <Grid item xs={12} md={8}>
      <RA.List resource="customers" perPage={5} actions={false} pagination={false} disableSyncWithLocation title=" ">
        <RA.SimpleList primaryText="%{name}" secondaryText="%{email}" tertiaryText="%{city}" />
      </RA.List>
    </Grid>
    <Grid item xs={12} md={4}><Card><CardContent>Welcome back. Orders ship on Mondays and Thursdays.</CardContent></Card></Grid>
  </Grid>
);
createRoot(document.getElementById("app")).render(
  <BrowserRouter>
    <RA.Admin dataProvider={provider} dashboard={Dashboard} disableTelemetry>
      <RA.Resource name="customers" list={Customers} recordRepresentation="name"
        edit={<RA.Edit><RA.SimpleForm><Fields /></RA.SimpleForm></RA.Edit>}
        create={<RA.Create redirect="list"><RA.SimpleForm><Fields /></RA.SimpleForm></RA.Create>} />
      <RA.Resource name="orders" list={Orders} />
    </RA.Admin>
  </BrowserRouter>
);
