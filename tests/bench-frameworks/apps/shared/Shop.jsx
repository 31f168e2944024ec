"use client";
import { useEffect, useState } from "react";
import { TEAS, describe, loadOffer, price } from "./basket.js";

function Card({ tea }) {
  const [note, setNote] = useState("");
  function add() {
    const name = tea.name.toLowerCase();
    setNote(`One tin of ${name} is in your basket. ${describe(tea)}`);
  }
  return (
    <article className="card">
      <h2 className="font-bold">{tea.name}</h2>
      <p className="about">A tea for long mornings, which takes milk well and keeps for a year in its tin.</p>
      <p className="price">{price(tea)}</p>
      <button className="buy" onClick={add}>
        Add {tea.name} to basket
      </button>
      <p>{note}</p>
      <div className="veil" />
    </article>
  );
}

export default function Shop() {
  const [offer, setOffer] = useState("");
  useEffect(() => {
    document.documentElement.dataset.teas = TEAS.length;
    loadOffer().then(setOffer);
  }, []);
  return (
    <main>
      <h1 className="title">Leaf and Kettle</h1>
      <p className="offer">{offer}</p>
      <div className="cards">
        {TEAS.map((tea) => (
          <Card key={tea.name} tea={tea} />
        ))}
      </div>
    </main>
  );
}
