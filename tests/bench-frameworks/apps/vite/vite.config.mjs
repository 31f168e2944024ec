import tailwind from "@tailwindcss/vite";

export default {
  plugins: [tailwind()],
  cacheDir: ".vite/node_modules",
  build: { sourcemap: true },
  css: { devSourcemap: process.env.STYLES !== "plain.css" },
};
