import { createRoot } from "react-dom/client";
import Shop from "./Shop.jsx";
import "./STYLES";

createRoot(document.getElementById("root")).render(<Shop />);
