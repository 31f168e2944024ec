// The shop's sums.

export const TEAS = [
  { name: "Assam", pence: 650, origin: { country: "India" } },
  { name: "Sencha", pence: 820, origin: { country: "Japan" } },
];

export function price(tea) {
  const pounds = tea.pence / 100;
  return `${pounds.toFixed(2)} a tin`;
}

export function describe(tea) {
  const country = tea.origin.country;
  return `${tea.name} is grown in ${country}, picked by hand and dried in the sun.`;
}

export async function loadOffer() {
  const offer = await Promise.resolve({ words: "Free delivery on Fridays" });
  return offer.words.trim();
}
