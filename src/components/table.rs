//! Tables. In a narrow panel each row becomes a block, with the headings beside the cells.

use yew::{prelude::*, virtual_dom::Key};

/// A heading, and how to draw a row's cell under it.
pub struct Column<'a, Row: ?Sized> {
    heading: AttrValue,
    cell: Box<dyn Fn(&Row) -> Html + 'a>,
    sorting: Option<Sorting>,
}

/// For a column whose heading sorts the table.
pub struct Sorting {
    /// `None` unless the table is sorted by this column.
    pub is_reversed: Option<bool>,
    pub onclick: Callback<()>,
}

impl<'a, Row: ?Sized> Column<'a, Row> {
    pub fn new<Cell: Into<Html>>(heading: String, cell: impl Fn(&Row) -> Cell + 'a) -> Self {
        Self { heading: heading.into(), cell: Box::new(move |row| cell(row).into()), sorting: None }
    }

    pub fn sorting(self, sorting: Sorting) -> Self {
        Self { sorting: Some(sorting), ..self }
    }

    fn head(&self) -> Html {
        let Some(Sorting { is_reversed, onclick }) = &self.sorting else {
            return html! { <th scope="col">{ &self.heading }</th> };
        };
        let order =
            is_reversed.map(|is_reversed| if is_reversed { "descending" } else { "ascending" });
        html! {
            <th scope="col" aria-sort={order}>
                <button type="button" class="quiet" onclick={onclick.reform(drop)}>{ &self.heading }</button>
            </th>
        }
    }
}

/// Each row has a key, so that it keeps its focus when another is added above it.
pub fn table<'r, Row: ?Sized + 'r, K: Into<Key>>(
    class: &'static str,
    columns: &[Column<Row>],
    rows: impl IntoIterator<Item = (K, &'r Row)>,
) -> Html {
    table_with_details(class, columns, rows, |_| None)
}

/// `details` gives what stands under a row that has been opened.
pub fn table_with_details<'r, Row: ?Sized + 'r, K: Into<Key>>(
    class: &'static str,
    columns: &[Column<Row>],
    rows: impl IntoIterator<Item = (K, &'r Row)>,
    details: impl Fn(&Row) -> Option<Html>,
) -> Html {
    html! {
        <table part="table" {class}>
            <thead><tr>{ for columns.iter().map(Column::head) }</tr></thead>
            <tbody>
                for (key, row) in rows {
                    <key={key}>
                        <tr>
                            for Column { heading, cell, .. } in columns {
                                <td data-heading={heading}><div>{ cell(row) }</div></td>
                            }
                        </tr>
                        if let Some(details) = details(row) {
                            <tr class="opened"><td colspan={columns.len().to_string()}>{ details }</td></tr>
                        }
                    </>
                }
            </tbody>
        </table>
    }
}
