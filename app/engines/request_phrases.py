"""How people ask for something to be remembered, in languages other than English.

Each field is a list of regular expressions, divided by "|", in lower case and without accents.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Phrases:
    """One language's phrases."""

    # "And", "please": these may come between the start of a clause and a request.
    filler: str
    # "Remember that", which the fact follows. Only forms that give an order.
    remember: str
    # "Remember this", which follows the fact.
    remember_this: str
    # "Can you remember that": a request, though it ends in a question mark.
    politely: str
    from_now_on: str
    # Away from the start of a clause, "from now on" is as often about a span of time. These make it about conduct.
    conduct: str
    # After "from now on", these make it a feature request or a report on the product.
    product: str
    # These make a sentence a question, a recollection or a passing wish.
    unless: str


PHRASES = {
    "Portuguese": Phrases(
        filler="e|mas|ah|por favor|pf|so|tambem|(?:quero|preciso) que(?: voce| vc)?",
        remember="(?:lembr[ae](?:[ -][st]e)?|se lembre|nao (?:se |te )?esque[cs]\\w*)(?: sempre)?(?: de que| que"
        "| de|(?=[:,]))"
        "|(?:memoriz[ae]|guard[ae] isso|anot[ae] (?:ai|isso))(?: que|(?=[:,]))|te(?:m"
        "|nha) em mente(?:,? daqui em diante)?(?:,? que)?"
        "|(?:anot[ae]|guard[ae]|salv[ae]|grav[ae]|lembr[ae]|fica) (?:\\w+ )?(?:na (?:sua )?memoria"
        "|pr[ao]s? (?:futuro|proxim\\w+)"
        "|para (?:o futuro|as? proxim\\w+))(?: vez(?:es)?| sessoes)?(?: que)?",
        remember_this="(?:lembr[ae](?:[ -][st]e)?|nao (?:se |te )?esque[cs]\\w*)(?: d?isso| d?isto)?"
        "|(?:memoriz[ae]|guard[ae]|anot[ae]) (?:isso|isto|ai)(?: na memoria)?",
        politely="(?:voce |vc )?pode(?:ria|s)? (?:se )?(?:lembrar|memorizar)(?: de)? que",
        from_now_on="de (?:agora|hoje) em diante|daqui (?:em|pra|para|por)(?: a)? (?:diante|frente)"
        "|a partir de (?:agora|hoje)|doravante|das proximas vezes",
        conduct="sempre|nunca|nao us\\w+|nada de|us[ae]|respond\\w+|respostas?|escrev\\w+|commits?|testes|fal[ae]"
        "|pergunt[ae]",
        product="apps?|aplica\\w+|botao|tela|pagina|usuarios?|filtro|lista|formulario|mostr\\w+|exib\\w+|ate",
        unless="ontem|semana passada|por enquanto|por agora|desta vez|dessa vez",
    ),
    "Spanish": Phrases(
        filler="y|pero|ah|ojo|por favor|porfa|tambien",
        remember="(?:recuerd[ae]|recorda|acuerdate|acordate|no (?:te )?olvides?|(?:quiero|necesito) que recuerdes"
        "|memoriza)"
        "(?: siempre| esto)?(?: para (?:el futuro|la proxima|siempre))?(?: de que| que| de| (?=\\w+[aei]r\\b)|(?=[:,]))"
        "|(?:ten (?:en cuenta|presente)|guarda|anota|apunta)(?:lo| esto)? (?:para (?:el futuro|la proxima(?: vez)?)"
        "|en (?:tu |la )?memoria)(?: que)?|ten (?:presente|en mente) que",
        remember_this="recuerdalo|recordalo|memorizalo|no lo olvides|(?:recuerda|acuerdate de|no olvides) (?:eso|esto)"
        "|acuerdate|tenlo (?:en cuenta|presente)(?: para el futuro)?",
        politely="(?:puedes|podrias|podes) recordar que",
        from_now_on="a partir de (?:ahora|hoy)|(?:de|desde) (?:ahora|aqui|hoy) en (?:adelante|mas)|desde ahora"
        "|en lo sucesivo|en adelante",
        conduct="siempre|nunca|no us\\w+|nada de|usa|respond\\w+|respuestas?|escrib\\w+|commits?|tests|habla\\w*"
        "|pregunta\\w*",
        product="apps?|aplicacion|boton|pantalla|pagina|usuarios?|filtro|lista|formulario|muestr\\w+|mostrar|hasta",
        unless="ayer|semana pasada|por ahora|de momento|esta vez",
    ),
    "French": Phrases(
        filler="et|mais|ah|bon|stp|svp|s'il (?:te|vous) plait|aussi|au fait",
        remember="(?:(?:souviens|rappelle)[ -]toi|(?:souvenez|rappelez)[ -]vous|retiens|retenez|n'oubliez? (?:pas"
        "|jamais)"
        "|gardez? (?:en (?:tete|memoire)|a l'esprit)|merci de (?:retenir|te souvenir)|memorisez?|a retenir"
        "|notez? pour (?:la suite|plus tard|l'avenir))(?: bien)?(?: ceci| ca)?(?: que| qu'| de| d'|(?= ?[:,]))",
        remember_this="(?:retiens|retenez|memorise|note)[ -](?:le|ca|bien)|souviens[ -]t'en|souvenez[ -]vous[ -]en"
        "|ne l'oubliez? pas|n'oubliez? pas(?: ca)?|garde (?:ca|le) en (?:tete|memoire)|a retenir",
        politely="(?:peux[ -]tu|pourrais[ -]tu|tu peux|pouvez[ -]vous) "
        "(?:retenir|memoriser|te souvenir|garder en (?:tete|memoire)) (?:que|qu')",
        from_now_on="desormais|dorenavant|a partir d(?:e maintenant|'aujourd'hui)|a l'avenir",
        conduct="toujours|jamais|pas de|utilisez?|repon\\w+|ecri\\w+|commits?|tests|parlez?|demandez?",
        product="app(?:li|lication)?|bouton|ecran|page|utilisateurs?|filtre|liste|formulaire|affich\\w+|jusqu\\w+"
        "|plante|echouent?|pourquoi",
        unless="hier|semaine derniere|pour l'instant|pour le moment|cette fois",
    ),
    "German": Phrases(
        filler="und|aber|ach|ubrigens|bitte|auch",
        remember="(?:merke? dir|merken sie sich|denke? (?:bitte |immer )?d(?:a)?ran|vergiss (?:bitte )?(?:nicht|nie)"
        "|behalte? (?:bitte )?im (?:hinter)?kopf|(?:nicht vergessen|merken?|zum merken)(?=:)"
        "|fue?r die zukunft(?= ?[:,]))"
        "(?: bitte| das| folgendes| fue?r die zukunft){0,3}(?:,? dass)?",
        remember_this="merke? dir das(?: bitte| fue?r die zukunft){0,2}|(?:bitte|das bitte) merken|vergiss das nicht"
        "|denke? d(?:a)?ran|nicht vergessen|behalte? das im (?:hinter)?kopf",
        politely="(?:kannst|koe?nntest) du dir (?:bitte )?merken,? dass",
        from_now_on="ab (?:jetzt|sofort|heute)|von (?:nun|jetzt) an|in zukunft|(?:zu)?kue?nftig",
        conduct="immer|nie|niemals|keine?|(?:be)?nutze?|verwende|antworte\\w*|schreibe?|commits?|tests|frage?|sprich",
        product="app|anwendung|button|seite|(?:be)?nutzer\\w*|filter|liste|formular|(?:an)?(?:ge)?zeig\\w*|bis|termine",
        unless="gestern|letzte woche|vorerst|erstmal|diesmal|fue?rs erste",
    ),
    "Russian": Phrases(
        filler="и|а|но|да|еще|кстати|пожалуйста|плиз",
        remember="(?:(?:за)?помни(?:те)?|не забывай(?:те)?|не забудь(?:те)?(?=,? что|:)|имей(?:те)? в ?виду"
        "|(?:учти(?:те)?|запиши(?:те)?) (?:себе )?(?:на будущее|в память)|на будущее(?= ?[:,—-]))"
        "(?:,? пожалуйста| себе| это| на будущее){0,3}(?:,? что)?",
        remember_this="(?:(?:за)?помни(?:те)?|не забывай(?:те)?)(?: это| об этом| на будущее|,? пожалуйста){0,3}"
        "|учти(?:те)?(?: это)? на будущее",
        politely="(?:можешь|можете) запомнить,? что",
        from_now_on="с этого (?:момента|дня)|отныне|впредь|с сегодняшнего дня|в дальнейшем|теперь(?= всегда| никогда)",
        conduct="всегда|никогда|никаких|используй\\w*|отвечай\\w*|пиши\\w*|коммит\\w*|тесты|спрашивай\\w*|говори\\w*",
        product="приложени\\w+|кнопк\\w+|страниц\\w+|пользовател\\w+|фильтр\\w*|список|форма|пока[зж]\\w+|до конца"
        "|пада\\w+|лог[еиа]\\w*",
        unless="вчера|на прошлой неделе|пока что|на этот раз|ли",
    ),
    "Chinese": Phrases(
        filler="请你?|請你?|麻烦你?|麻煩你?|另外|还有|還有|对了|帮我|你要|你得|一定要|务必|那",
        remember="(?:[记記](?:住|得|下来|下來|一下)|牢[记記]|别忘[了记]|別忘[了記]|不要忘[了记記])(?:了|这一?点"
        "|這一?點)?(?![我]?[”」])",
        remember_this="(?:这一?点|這一?點)?[记記](?:住|下来|下來)(?:这一?点|這一?點|这个|了|哦|啊)?|[别別]忘了",
        politely="(?:能不能|能|可以)(?:帮我|幫我)?[记記](?:住|一下)[吗嗎]?(?=[，,：:])",
        from_now_on="[从從](?:现在|現在|今天)(?:起(?!算)|[开開]始)|从今以后|從今以後|今[后後]|以[后後]|往[后後]",
        conduct="一律|都要|都用|不要|[别別]再|回答|回[复覆]|提交信息|注释|註解",
        product="应用|按钮|页面|用户|列表|表单|显示|顯示|倒计时|再说|再做|可能|也许",
        unless="[ぁ-ん]|[吗嗎呢]$|昨天|上周|暂时|暫時|这次|這次|为什么|记不记得|功能|复选框|选项",
    ),
    "Japanese": Phrases(
        filler="あと|それと|それから|また|では|じゃあ|なお",
        remember="(?:(?:これを?)?(?:覚|おぼ)え(?:てお|て|と)いて|記憶して(?:おいて)?|忘れないで)(?:ください|下さい"
        "|ね)?(?=[:：、,])",
        remember_this="(?:という)?(?:ことを?|のを|って|と|を)?(?:(?:覚|おぼ)えて(?:おいて|いて)|(?:覚|おぼ)えといて"
        "|覚えて(?=ください|下さい)"
        "|記憶して(?:おいて|(?=ください|下さい))|忘れないで|忘れずに)(?:ください|下さい|ほしい|欲しい|くれ)?ね?",
        politely="(?:という)?(?:ことを?|のを|って|と|を)(?:覚|おぼ)えておいて(?:もらえ|いただけ|くれ)(?:ますか|る)[?？]?$",
        from_now_on="(?:今後|以後|以降|次回?から)(?!の)[はも]?|(?:これ|今)からは|これから(?=ずっと|常に)",
        conduct="必ず|常に|ないで|禁止|返答|回答|返事|コミット|コメント|使って|書いて",
        product="アプリ|ボタン|画面|ユーザー|一覧|表示|予定|かも|(?<![禁必][止須])(?<=[一-龥])$",
        unless="か$|っけ|昨日|先週|今回は|とりあえず|一旦|機能|ようにして$",
    ),
    "Korean": Phrases(
        filler="그리고|아|참|그럼|또|꼭",
        remember="(?:이거 )?(?:기억해|명심해|잊지 ?마)(?: ?줘| ?둬| ?주세요| ?두세요)?(?=[:,])",
        remember_this="(?:이거 |이건 |꼭 ){0,2}(?:(?:기억|명심)(?:해(?: ?줘요?| ?둬| ?라| ?놔| ?주세요| ?두세요)?"
        "|하세요)|잊지 ?(?:마|마세요|말아 ?줘))",
        politely="기억해 ?(?:줄래요?|주실래요|줄 수 있어요?)[?]?$",
        from_now_on="(?:앞으로|이제부터|지금부터|다음부터|오늘부터)[는도]?",
        conduct="항상|절대|무조건|반드시|(?:답변|대답|커밋|주석)\\w*|하지 ?마|쓰지 ?마",
        product="앱\\w*|버튼\\w*|화면\\w*|사용자\\w*|목록\\w*|보여\\w*|\\w*까지\\w*|남은|시작\\w*",
        unless="\\w*[는은]지|어제|지난주\\w*|걸로 기억\\w*|아까|일단|이번만|몇|\\w*(?:나요|까요)|\\w*도록|기능\\w*",
    ),
}
