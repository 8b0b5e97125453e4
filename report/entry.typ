// Where every document starts. A first pass lists its requests (see numbers.typ), and the final one sets it.
// For the report that pass is a draft, which is not laid out.

// A date would change the bytes of each build. Only the trial that finds missing glyphs needs one.
#set document(date: if sys.inputs.format == "archival" { auto } else { none })
#context {
  let requests = query(<chancework-request>).map(it => it.value)
  if json("/pass.json") == "final" {
    assert(requests == (), message: "which numbers are printed must not depend on the layout")
  } else if json("/pass.json") != "draft" and target() == "html" {
    html.elem("meta", attrs: (name: "chancework-requests", content: json.encode(requests))) // a page cannot be queried
  }
}
#let body = include sys.inputs.source
#if json("/pass.json") == "draft" [#metadata(json.encode(body, pretty: false))<chancework-draft>] else if sys.inputs.format == "html" { import "web.typ": with-layout-kept; with-layout-kept(body) } else { body }
