import pytest
import spacy


@pytest.mark.parametrize("language", ["zh", "xx"])
def test_entities_are_set_whatever_the_tokenizer(language):
    nlp = spacy.blank(language)
    nlp.add_pipe("onoma")
    texts = ["记者王小明 在北京。", "", "លោក សុខ ដារា បានទៅភ្នំពេញ"]
    docs = list(nlp.pipe(texts))
    assert [doc.text for doc in docs] == texts
    assert [[(e.text, e.label_, e._.latin) for e in doc.ents] for doc in docs] == [
        [("王小明", "PER", "Wang Xiaoming"), ("北京", "LOC", "Beijing")],
        [],
        [("សុខ ដារា", "PER", "Sok Dara"), ("ភ្នំពេញ", "LOC", "Phnom Penh")],
    ]


def test_a_saved_pipeline_keeps_its_model(tmp_path, toy_finder):
    nlp = spacy.blank("xx")
    nlp.add_pipe("onoma", config={"model": str(toy_finder)})
    nlp.to_disk(tmp_path)
    assert [e.label_ for e in spacy.load(tmp_path)("记者李海涛昨天抵达北京。").ents] == [
        "PERSON",
        "CITY",
    ]
