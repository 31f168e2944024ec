for (const button of document.querySelectorAll('.add')) {
  button.addEventListener('click', () => {
    const lines = document.getElementById('lines');
    lines.append(Object.assign(document.createElement('li'), { textContent: button.dataset.name }));
    document.getElementById('count').textContent = lines.children.length;
    bootstrap.Toast.getOrCreateInstance('#added').show();
  });
}

for (const chip of document.querySelectorAll('.chip')) {
  chip.addEventListener('click', () => {
    for (const card of document.querySelectorAll('.product')) {
      card.parentElement.hidden = card.dataset.kind !== chip.dataset.kind;
    }
  });
}

const revealer = new IntersectionObserver((entries) => {
  for (const entry of entries) if (entry.isIntersecting) entry.target.classList.add('seen');
});
for (const section of document.querySelectorAll('.reveal')) revealer.observe(section);
