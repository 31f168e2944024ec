import "../src/STYLES";

export const metadata = { title: "Leaf and Kettle" };

export default function Layout({ children }) {
  return (
    <html lang="en">
      <body>{children}</body>
    </html>
  );
}
