-- Yields a text with full-width, half-width and joined letters in their usual form, as NFKC would.
-- DuckDB has no NFKC, and `translate` is slow, so only the rare texts that need it go through it.
CREATE MACRO narrow(_text) AS CASE
    WHEN regexp_matches(_text, '[ĳĲ\x{FB00}-\x{FFEF}]') THEN nfc_normalize(system.main.translate(
        regexp_replace(replace(replace(replace(replace(replace(replace(replace(_text,
            'ﬀ', 'ff'), 'ﬁ', 'fi'), 'ﬂ', 'fl'), 'ﬃ', 'ffi'), 'ﬄ', 'ffl'), 'ĳ', 'ij'), 'Ĳ', 'IJ'),
            '[\x{FEF5}-\x{FEFC}]', 'لا', 'g'),
        '！＂＃＄％＆＇（）＊＋，－．／０１２３４５６７８９：；＜＝＞？＠ＡＢＣＤＥＦＧＨＩＪＫＬＭＮＯ'
        'ＰＱＲＳＴＵＶＷＸＹＺ［＼］＾＿｀ａｂｃｄｅｆｇｈｉｊｋｌｍｎｏｐｑｒｓｔｕｖｗｘｙｚ｛｜｝～'
        '｡｢｣､･ｦｧｨｩｪｫｬｭｮｯｰｱｲｳｴｵｶｷｸｹｺｻｼｽｾｿﾀﾁﾂﾃﾄﾅﾆﾇﾈﾉﾊﾋﾌﾍﾎﾏ'
        'ﾐﾑﾒﾓﾔﾕﾖﾗﾘﾙﾚﾛﾜﾝﾞﾟﺀﺁﺂﺃﺄﺅﺆﺇﺈﺉﺊﺋﺌﺍﺎﺏﺐﺑﺒﺓﺔﺕﺖﺗﺘﺙﺚﺛﺜﺝﺞ'
        'ﺟﺠﺡﺢﺣﺤﺥﺦﺧﺨﺩﺪﺫﺬﺭﺮﺯﺰﺱﺲﺳﺴﺵﺶﺷﺸﺹﺺﺻﺼﺽﺾﺿﻀﻁﻂﻃﻄﻅﻆﻇﻈﻉﻊﻋﻌﻍ'
        'ﻎﻏﻐﻑﻒﻓﻔﻕﻖﻗﻘﻙﻚﻛﻜﻝﻞﻟﻠﻡﻢﻣﻤﻥﻦﻧﻨﻩﻪﻫﻬﻭﻮﻯﻰﻱﻲﻳﻴ',
        '!"#$%&''()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNO'
        'PQRSTUVWXYZ[\]^_`abcdefghijklmnopqrstuvwxyz{|}~'
        '。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマ'
        'ミムメモヤユヨラリルレロワン゙゚ءآآأأؤؤإإئئئئااببببةةتتتتثثثثجج'
        'ججححححخخخخددذذررززسسسسششششصصصصضضضضططططظظظظععععغ'
        'غغغففففققققككككللللممممننننههههووىىيييي'))
    -- A Latin letter that touches a Cyrillic one was typed for its look-alike.
    WHEN regexp_matches(_text, '[aceiopxyABCEHIKMOPTX][\x{400}-\x{4FF}]|[\x{400}-\x{4FF}][aceiopxyABCEHIKMOPTX]')
        THEN system.main.translate(_text, 'aceiopxyABCEHIKMOPTX', 'асеіорхуАВСЕНІКМОРТХ')
    ELSE _text
END;
