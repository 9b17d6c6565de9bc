//! Writes a PDF's forms out where they are used, so that its look no longer depends on what it shares.
//!
//! hayro smooths an edge a little differently inside a form, since each form is a further clip.

use lopdf::content::{Content, Operation};
use lopdf::{Dictionary, Document, Stream};

pub fn inlined(mut pdf: Document) -> Vec<u8> {
    for page in Vec::from_iter(pdf.page_iter()) {
        let mut resources = Dictionary::new();
        let operations =
            inline(&pdf, pdf.get_dictionary(page).unwrap(), &pdf.get_page_content(page), &mut resources);
        let content =
            pdf.add_object(Stream::new(Dictionary::new(), Content { operations }.encode().unwrap()));
        let page = pdf.get_dictionary_mut(page).unwrap();
        page.set("Contents", content);
        page.set("Resources", resources);
    }
    let mut bytes = Vec::new();
    pdf.save_to(&mut bytes).unwrap();
    bytes
}

/// `owner` is the page or form that has this `content`. Its resources are added to `gathered`, which is safe
/// because trikit gives each resource of a file a name of its own.
fn inline(pdf: &Document, owner: &Dictionary, content: &[u8], gathered: &mut Dictionary) -> Vec<Operation> {
    let resources = owner.get_deref(b"Resources", pdf).unwrap().as_dict().unwrap();
    for (kind, named) in resources {
        let mut all =
            gathered.get(kind).map_or_else(|_| Dictionary::new(), |all| all.as_dict().unwrap().clone());
        for (name, resource) in named.as_dict().unwrap() {
            all.set(name.clone(), resource.clone());
        }
        gathered.set(kind.clone(), all);
    }
    let mut operations = Vec::new();
    for operation in Content::decode(content).unwrap().operations {
        match plain_form(pdf, resources, &operation) {
            Some(form) => {
                operations.push(Operation::new("q", Vec::new()));
                operations.extend(inline(pdf, &form.dict, &form.get_plain_content().unwrap(), gathered));
                operations.push(Operation::new("Q", Vec::new()));
            }
            None => operations.push(operation),
        }
    }
    operations
}

/// The form that `operation` paints, unless it is a transparency group, which must stay whole.
fn plain_form<'a>(pdf: &'a Document, resources: &'a Dictionary, operation: &Operation) -> Option<&'a Stream> {
    let name = operation.operands.first().filter(|_| operation.operator == "Do")?.as_name().unwrap();
    let objects = resources.get(b"XObject").unwrap().as_dict().unwrap();
    let object = objects.get_deref(name, pdf).unwrap().as_stream().unwrap();
    (object.dict.has(b"BBox") && !object.dict.has(b"Group")).then_some(object)
}
