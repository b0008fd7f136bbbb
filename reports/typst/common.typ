// What reports and certificates share. All words come in as data from reports/content/.
#let data = json(bytes(sys.inputs.content))

#let navy = rgb("#1a365d")
#let grey = rgb("#5a6678")
#let rule = 0.4pt + rgb("#c5cdd8")
#let tint = rgb("#eef2f7")
#let tones = (good: rgb("#1f6b43"), bad: rgb("#b42323"), warn: rgb("#8a5a00"), busy: navy, plain: grey)

#let picture(name, ..size) = if name in data.pictures { image(name + ".png", fit: "contain", ..size) }

#let marks = if data.marks != "" {
  align(center, box(fill: rgb("#fff1d6"), inset: (x: 8pt, y: 3pt), radius: 2pt,
    text(8pt, weight: "bold", fill: tones.warn, data.marks)))
}

#let setup(body) = {
  set document(title: data.title + " " + data.number, author: data.lab.name)
  set text(font: "Noto Sans CJK SC", size: 9.5pt, lang: data.language)
  // A serial number or digest has nowhere to break, and would run over its cell. Chinese breaks anywhere.
  show regex("[^\\s\\p{Han}]{24,}"): token => token.text.clusters().chunks(6).map(part => box(part.join())).join(h(0pt))
  if sys.inputs.attachment != "" {
    pdf.attach(sys.inputs.attachment, relationship: "data", mime-type: "application/json",
      description: "The signed manifest")
  }
  body
}

#let letterhead = grid(
  columns: (auto, 1fr, auto),
  column-gutter: if "logo" in data.pictures { 10pt } else { 0pt },
  align: horizon,
  picture("logo", height: 15mm, width: 15mm),
  [
    #text(14pt, weight: "bold", fill: navy, data.lab.name) \
    #text(8.5pt, fill: grey, (data.lab.address, data.lab.contact).filter(part => part != "").join(" · "))
  ],
  align(center)[#picture("cma", height: 12mm) #text(8pt, data.cma)],
)

#let facts(rows, size: 9pt, inset: 5pt) = {
  set text(size)
  table(
    columns: (27%, 1fr),
    stroke: (x, y) => (bottom: rule),
    inset: (x: 4pt, y: inset),
    ..rows.map(((label, value)) => (text(fill: grey, label), value)).flatten(),
  )
}

#let signature((label, name, date)) = [
  #text(8.5pt, fill: grey, label) \
  #text(11pt, weight: "bold", if name == "" { "—" } else { name }) \
  #text(8.5pt, date)
]

// A draft has none.
#let proof = if "proof" in data {
  set text(7.5pt)
  set par(leading: 0.45em, spacing: 0.7em)
  for (label, value) in data.proof.rows { par[#text(fill: grey, label) \ #value] }
}

#let seal = picture("seal", width: 36mm, height: 36mm)
