import unicodedata
from datetime import UTC, datetime

import pytest

from app.domain.turns import Turn, TurnKind
from app.engines.explicit import explicit_clauses


def kept(prompt):
    return [one.text for one in explicit_clauses(Turn(TurnKind.PROMPT, prompt, "", "", datetime.now(UTC), ""))]


@pytest.mark.parametrize(
    ("prompt", "fact"),
    [
        ("Lembre-se de que usamos pnpm neste projeto.", "usamos pnpm neste projeto."),
        ("A partir de agora, responda em português.", "responda em português."),
        ("Recuerda que usamos pnpm, no npm.", "usamos pnpm, no npm."),
        ("De ahora en adelante escribe los commits en inglés", "escribe los commits en inglés"),
        ("N’oublie pas que les dates sont en UTC.", "les dates sont en UTC."),
        ("À partir de maintenant, pas de console.log.", "pas de console.log."),
        (unicodedata.normalize("NFD", "Désormais, écris les tests d'abord"), "écris les tests d'abord"),
        ("Merk dir bitte: Beträge sind immer in Cent.", "Beträge sind immer in Cent."),
        ("Kannst du dir merken, dass wir Yarn nutzen?", "wir Yarn nutzen"),
        ("Ab jetzt keine Emojis in Commits", "keine Emojis in Commits"),
        ("Запомни: мы используем pnpm.", "мы используем pnpm."),
        ("Отныне пиши тесты сначала", "пиши тесты сначала"),
        ("请记住：我们只用 pnpm。", "我们只用 pnpm。"),
        ("从现在开始，提交信息用英文。", "提交信息用英文。"),
        ("このプロジェクトではpnpmを使うことを覚えておいてください。", "このプロジェクトではpnpmを使う"),
        ("今後はテストを先に書いてください。", "テストを先に書いてください。"),
        ("배포는 금요일에 안 해. 기억해 줘", "배포는 금요일에 안 해."),
        ("¿Podrías recordar que el puerto es 8080?", "el puerto es 8080"),
        ("Peux-tu garder en tête que l'API est en v2 ?", "l'API est en v2"),
        ("可以帮我记住吗，日志只写英文", "日志只写英文"),
        ("ログは英語だと覚えておいてもらえますか？", "ログは英語だ"),
        ("로그는 영어로 쓴다는 거 기억해 줄래?", "로그는 영어로 쓴다는 거"),
        ("앞으로 커밋 메시지는 영어로 써줘", "커밋 메시지는 영어로 써줘"),
    ],
)
def test_a_request_is_kept_without_its_cue(prompt, fact):
    assert kept(prompt) == [fact]


@pytest.mark.parametrize(
    "prompt",
    [
        "Lembra que arquivo a gente mudou?",
        "O app deve lembrar que o usuário fechou o aviso.",
        "¿Recuerda que versión usamos?",
        "A partir de ahora el botón debe ser azul.",
        "Tu te souviens du bug de lundi ?",
        "Le formulaire doit retenir que la case est cochée.",
        "Die App soll sich merken, dass der Dialog zu ist.",
        "Помнишь, что мы делали с кэшем?",
        "Добавь галочку «Запомни меня»",
        "记住密码的功能怎么实现？",
        "记住密码功能需要加一个开关",
        "昨日の変更を覚えていますか？",
        "今後の予定を一覧にして",
        "그 함수는 삭제했던 걸로 기억해.",
        "앱이 마지막 탭을 기억하게 해줘",
        "from now on the save button should be green",
    ],
)
def test_a_question_or_a_feature_request_with_the_same_word_is_no_fact(prompt):
    assert kept(prompt) == []
