//! Components drawn to text, with no browser.

use std::rc::Rc;

use veglas_app::{
    judgement::Judgement,
    lists::{LockFilter, Page},
    workbench::{Action, Arrival, FileInfo, Provider, Workbench},
};
use veglas_nvdb::{Input, http::Query};
use veglas_words::Lang;
use yew::{LocalServerRenderer, prelude::*};

use super::*;
use crate::{
    element::Options,
    shared::Shared,
    state::{Live, Navigator, Tone},
};

#[derive(Properties, PartialEq)]
struct StageProps {
    lang: Lang,
    children: Html,
}

#[component]
fn Stage(StageProps { lang, children }: &StageProps) -> Html {
    html! {
        <ContextProvider<Lang> context={*lang}>
        <ContextProvider<Rc<Options>> context={Rc::default()}>
        <ContextProvider<Navigator> context={Navigator::default()}>
        <ContextProvider<Live> context={Live::default()}>
            { children.clone() }
        </ContextProvider<Live>>
        </ContextProvider<Navigator>>
        </ContextProvider<Rc<Options>>>
        </ContextProvider<Lang>>
    }
}

async fn draw(lang: Lang, children: Html) -> String {
    let renderer = LocalServerRenderer::<Stage>::with_props(StageProps { lang, children });
    tokio::task::LocalSet::new().run_until(renderer.hydratable(false).render()).await
}

const CHANGE_SET: &str = include_str!("../../examples/change-set.json");
const EXAMPLE: [&str; 4] = [
    include_str!("../../examples/locks.xml"),
    include_str!("../../examples/objects.json"),
    include_str!("../../examples/catalogue.json"),
    CHANGE_SET,
];

fn judged(texts: &[&str]) -> Shared<Judgement> {
    let read = |text: &&str| {
        Arrival::read(FileInfo::new("file", Provider::User), None, Input::from_text(*text))
    };
    let mut workbench = Workbench::default();
    workbench.apply(Action::Receive(texts.iter().map(read).collect()));
    Shared::new(workbench.judge(workbench.chosen().unwrap(), None, None).unwrap())
}

#[tokio::test]
async fn only_a_failure_interrupts_a_screen_reader() {
    let note = |tone| draw(Lang::English, html! { <Note {tone}>{ "x" }</Note> });
    assert!(note(Tone::Failed).await.contains(r#"role="alert""#));
    assert!(!note(Tone::Doubt).await.contains("role="));
}

#[tokio::test]
async fn a_cell_carries_its_heading_and_its_text_stays_text() {
    let columns = [Column::new("Owner".into(), |name: &str| name.to_owned())];
    let drawn = draw(Lang::English, table("", &columns, [(1, "<b>anna</b>")])).await;
    assert!(
        drawn.contains(r#"<td data-heading="Owner"><div>&lt;b&gt;anna&lt;/b&gt;</div></td>"#),
        "{drawn}"
    );
}

#[tokio::test]
async fn the_pager_offers_only_pages_that_exist() {
    let pager = |page: Page| {
        draw(
            Lang::Bokmal,
            html! { <Pager {page} total=30 counted="30 låser" onturn={Callback::noop()} /> },
        )
    };
    let first = pager(Page::default()).await;
    assert!(
        first.contains("1–25 av 30 låser") && first.contains("Neste") && !first.contains("Forrige"),
        "{first}"
    );
    let last = pager(LockFilter::from(&Query::of("?page=2")).page).await;
    assert!(
        last.contains("26–30 av") && last.contains("Forrige") && !last.contains("Neste"),
        "{last}"
    );
}

#[tokio::test]
async fn a_gap_is_shown_with_its_remedy() {
    let drawn = draw(Lang::English, html! { <Findings judgement={judged(&[CHANGE_SET])} /> }).await;
    assert!(drawn.contains("There is no lock list") && drawn.contains("veglas fetch"), "{drawn}");
}

#[tokio::test]
async fn locks_that_block_come_before_those_that_may() {
    let judgement = judged(&EXAMPLE);
    let drawn = draw(Lang::English, html! { <Conflicts judgement={&judgement} /> }).await;
    assert_eq!(drawn.matches("<article").count(), judgement.report().conflicts.len());
    assert!(drawn.rfind(">Blocks<").unwrap() < drawn.find(">May block<").unwrap());
}

#[tokio::test]
async fn parts_are_labelled_by_whom_they_wait_for() {
    let judgement = judged(&EXAMPLE);
    let whole =
        veglas_app::sending::Submission::whole(Rc::clone(&judgement.proposal), CHANGE_SET.into())
            .unwrap();
    let drawn = draw(Lang::Bokmal, html! { <Parts {judgement} {whole} /> }).await;
    assert!(
        drawn.contains("Kan sendes nå</span>") && drawn.contains("Venter på Anna Example"),
        "{drawn}"
    );
    assert!(!drawn.contains(">now-1"), "a file name is no label");
}
