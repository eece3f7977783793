from app.engines.differences import differ_in_detail


def test_texts_too_long_to_align_are_the_same_only_word_for_word():
    ports = " ".join(map(str, range(1000, 3000)))
    assert not differ_in_detail(f"Open ports {ports}.", f"open ports  {ports}")
    assert differ_in_detail(f"Open ports {ports} and 80.", f"Open ports {ports} and 443.")
