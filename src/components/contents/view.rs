//! The card: what is searched for, the order, and the page.

use std::rc::Rc;

use veglas_app::{
    contents::{Contents, Labels, RowFilter, Sort},
    gather,
    lists::Page,
};
use veglas_words::{Names, t};
use yew::prelude::*;

use super::{filters::Filters, rows::Rows};
use crate::{
    browser,
    components::{Button, Look, Note, Pager},
    shared::Shared,
    state::*,
};

/// A search finds a road by its name once that has been fetched, which is worth this many.
const MOST_NAMED_SEQUENCES: usize = 300;

#[derive(Properties, PartialEq)]
pub struct ContentsProps {
    pub contents: Shared<Contents>,
    /// What the set was read from.
    pub text: Shared<Rc<str>>,
    /// The source knows the set's roads and stored objects.
    pub is_live: bool,
    /// The verdicts are against invented locks.
    #[prop_or_default]
    pub is_trial: bool,
    /// For the export, without its extension.
    pub name: AttrValue,
}

#[component]
pub fn ContentsView(props: &ContentsProps) -> Html {
    let ContentsProps { contents, text, is_live, is_trial, name } = props;
    let (lang, state, card) = (use_lang(), use_contents_state(), use_node_ref());
    let (filter, sort, page) =
        (use_state(RowFilter::default), use_state(Sort::default), use_state(Page::default));
    let spotlight =
        state.spotlight.clone().filter(|it| it.of == Rc::clone(&contents.proposal).into());
    use_effect_with((state.requests, spotlight.is_some()), {
        let (card, filter, page) = (card.clone(), filter.setter(), page.setter());
        move |(_, is_asked)| {
            if *is_asked {
                filter.set(RowFilter::default());
                page.set(Page::default());
                browser::reveal(&card);
            }
        }
    });
    let sequences = use_memo(contents.clone(), |contents| contents.sequences());
    use_road_names(
        sequences.iter().copied().filter(|_| *is_live).take(MOST_NAMED_SEQUENCES).collect(),
    );

    let names = Names::new(lang, &contents.evidence);
    let labels =
        Labels { object_type: &|id| names.object_type(id), sequence: &|id| names.roads_on(id) };
    let order = use_memo((contents.clone(), *sort, lang), |(contents, sort, _)| {
        contents.sorted(*sort, &labels)
    });
    let texts = use_memo(
        (contents.clone(), lang, !filter.search.is_empty()),
        |(contents, _, is_searching)| {
            if *is_searching { contents.search_texts(&labels) } else { Vec::new() }
        },
    );
    let only = spotlight.as_ref().map(|it| it.rows.clone());
    let matching =
        use_memo((Shared::from(order), (*filter).clone(), only), |(order, filter, only)| {
            contents.matching(order, filter, only.as_deref().map(Vec::as_slice), &texts)
        });
    let object = use_chooser().chosen.object.clone();
    let chosen = use_memo((contents.clone(), object), |(contents, name)| {
        name.as_ref().and_then(|name| {
            contents.changes().iter().position(|it| it.target.to_string() == *name)
        })
    });
    let chosen_at = chosen.and_then(|chosen| matching.iter().position(|nth| *nth == chosen));
    use_on_change(*chosen, {
        let (filter, state, is_hidden) =
            (filter.setter(), state.dispatcher(), chosen.is_some() && chosen_at.is_none());
        move || {
            if is_hidden {
                filter.set(RowFilter::default());
                state.dispatch(ContentsAction::ShowAll);
            }
        }
    });
    use_effect_with((*chosen, chosen_at.is_some()), {
        let page = page.setter();
        move |_| chosen_at.into_iter().for_each(|at| page.set(Page::containing(at)))
    });
    // The rows may have become fewer since the page was turned to.
    let current = Some(*page).filter(|page| page.start() < matching.len()).unwrap_or_default();

    let export = use_commands().callback({
        let (contents, text, matching, is_live) =
            (contents.clone(), text.clone(), Rc::clone(&matching), *is_live);
        let file = format!("{}{name}.csv", if *is_trial { "example-" } else { "" });
        async move |source, ()| {
            let mut named = Contents::clone(&contents);
            if is_live {
                gather::name_contents(&source.client, &mut named).await;
            }
            browser::download(&file, &named.csv(&text, matching.iter().copied()));
            Ok(None)
        }
    });
    let (onfilter, onsort) = (
        from_first_page(filter.setter(), page.setter()),
        from_first_page(sort.setter(), page.setter()),
    );
    let show_all = state.dispatcher().to_callback().reform(|()| ContentsAction::ShowAll);
    html! {
        <section ref={card} class="card contents" part="card" tabindex="-1" aria-labelledby="contents">
            <div class="spread">
                <h2 id="contents">{ t!(lang, "contents-title", objects = contents.rows.len()) }</h2>
                <Button label={t!(lang, "export-csv")} onclick={export} />
            </div>
            <Filters {contents} filter={(*filter).clone()} sort={*sort} onfilter={&onfilter} onsort={&onsort} />
            if let Some(Spotlight { about, .. }) = &spotlight {
                <Note>
                    <div class="spread">
                        { t!(lang, "contents-only", about = about.as_str()) }
                        <Button look={Look::Quiet} label={t!(lang, "contents-all")} onclick={show_all} />
                    </div>
                </Note>
            }
            if matching.is_empty() {
                <p>
                    { t!(lang, "nothing-matches") }{ ". " }
                    <Button look={Look::Quiet} label={t!(lang, "clear-filter")} onclick={onfilter.reform(|()| RowFilter::default())} />
                </p>
            } else {
                <Rows {contents} {text} shown={matching[current.entries(matching.len())].to_vec()} is_live={*is_live} is_trial={*is_trial} sort={*sort} {onsort} />
                <Pager page={current} total={matching.len()} counted={t!(lang, "count-objects", objects = matching.len())} onturn={page.setter().to_callback()} />
            }
        </section>
    }
}

fn from_first_page<T: 'static>(
    state: UseStateSetter<T>,
    page: UseStateSetter<Page>,
) -> Callback<T> {
    Callback::from(move |value| {
        state.set(value);
        page.set(Page::default());
    })
}
