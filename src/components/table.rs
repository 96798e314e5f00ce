//! Tables. In a narrow panel each row becomes a block, with the headings beside the cells.

use yew::{prelude::*, virtual_dom::Key};

/// A heading, and how to draw a row's cell under it.
pub struct Column<'a, Row: ?Sized> {
    heading: AttrValue,
    cell: Box<dyn Fn(&Row) -> Html + 'a>,
}

impl<'a, Row: ?Sized> Column<'a, Row> {
    pub fn new<Cell: Into<Html>>(heading: String, cell: impl Fn(&Row) -> Cell + 'a) -> Self {
        Self { heading: heading.into(), cell: Box::new(move |row| cell(row).into()) }
    }
}

/// Each row has a key, so that it keeps its focus when another is added above it.
pub fn table<'r, Row: ?Sized + 'r, K: Into<Key>>(
    class: &'static str,
    columns: &[Column<Row>],
    rows: impl IntoIterator<Item = (K, &'r Row)>,
) -> Html {
    html! {
        <table part="table" {class}>
            <thead>
                <tr>
                    for column in columns {
                        <th scope="col">{ &column.heading }</th>
                    }
                </tr>
            </thead>
            <tbody>
                for (key, row) in rows {
                    <tr {key}>
                        for Column { heading, cell } in columns {
                            <td data-heading={heading}><div>{ cell(row) }</div></td>
                        }
                    </tr>
                }
            </tbody>
        </table>
    }
}
