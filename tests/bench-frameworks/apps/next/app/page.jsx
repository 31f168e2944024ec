export { default } from "../src/Shop.jsx";
