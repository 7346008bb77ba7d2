"""A Spanish bot learns a language written from right to left and one without spaces. The text is model-written."""

import asyncio
import json
from pathlib import Path

import pytest

TRANSLATIONS = {
    "hola": ("مرحبا", "你好"),
    "buenos días": ("صباح الخير", "早上好"),
    "muy buenas tardes a todos": ("مساء الخير للجميع", "大家下午好"),
    "quiero reservar una pista de [tenis](sport)": ("أريد حجز ملعب [تنس](sport)", "我想预订一个[网球](sport)场"),
    "resérvame una calle de [natación](sport)": ("احجز لي مسار [سباحة](sport)", "帮我订一条【游泳】（sport）道"),
    "quiero hacer una reserva": ("أريد إجراء حجز", "我想预订"),
    "¿quedan plazas en la piscina de [Getxo](city)?": (
        "هل توجد أماكن في المسبح ب[غيتشو]\u200f(city)؟",
        "[格乔](city)的泳池还有名额吗？",
    ),
    "cuántas plazas libres hay": ("كم عدد الأماكن الشاغرة", "还有多少空位"),
    "¿hay sitio todavía?": ("هل ما زال هناك مكان؟", "还有位置吗？"),
    "¡Hola! ¿Qué necesitas?": ("أهلا! ماذا تحتاج؟", "你好！需要什么？"),
    "Reservar": ("احجز", "预订"),
    "Ver plazas": ("الأماكن", "查看名额"),
    "Plazas libres: {plazas}": ("الأماكن الشاغرة: {plazas}", "剩余名额：{plazas}"),
    "¿Qué deporte?": ("أي رياضة؟", "什么运动？"),
    "Reservado: {sport}.\nGracias.": ("تم الحجز: {sport}", "已预订：{sport}"),
}


def add_arabic_and_chinese(bot):
    bot.run("init --languages es ar zh --yes")
    for column, (language, path) in enumerate({"ar": "ar.xlsx", "zh": "zh.xlsx"}.items()):
        bot.export("--test-rows 0", to=language)
        bot.translate({source: targets[column] for source, targets in TRANSLATIONS.items()}, path)
        bot.run(f"import {path}")


@pytest.mark.slow
def test_one_conversation_moves_through_three_scripts(spanish, tiny_encoder):
    from rasa.core.agent import Agent
    from rasa.model_training import train

    Path("config.yml").write_text("language: es\npipeline: [{name: DIETClassifier}]\npolicies: [{name: RulePolicy}]")
    add_arabic_and_chinese(spanish)
    spanish.edit("config.yml", "MultilingualEncoder", f"MultilingualEncoder\n  model: {tiny_encoder}")
    agent = Agent.load(train("domain", "config.yml", ["data"]).model)

    for text, reply in [
        ("صباح الخير", "أهلا! ماذا تحتاج؟"),
        ("还有多少空位", "剩余名额：3"),
        ("cuántas plazas libres hay", "Plazas libres: 3"),
        ("أريد حجز ملعب تنس", "تم الحجز: tenis"),
        ("帮我订一条游泳道", "已预订：swimming"),
    ]:
        assert asyncio.run(agent.handle_text(text))[0]["text"] == reply
    spanish.run("evaluate --model models --test data --json scores.json")
    assert json.loads(Path("scores.json").read_text()).keys() == {"es", "ar", "zh", "overall"}
