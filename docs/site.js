// A figure opens at full size.
for (const image of document.querySelectorAll("article img:not(a img)")) {
  const link = Object.assign(document.createElement("a"), { href: image.src, title: "Open at full size" });
  image.replaceWith(link);
  link.append(image);
}
