export default {
  output: "export",
  productionBrowserSourceMaps: true,
  devIndicators: false,
  allowedDevOrigins: ["127.0.0.1"],
  experimental: { cpus: 1 },
};
