"""What is wrong with a file or with a declaration, in English and in Chinese."""

FAULTS = {
    # Of a file
    "cannot open": ("cannot open this: {cause}", "打不开这个文件：{cause}"),
    "too many bytes": ("a file may have at most {limit} bytes", "文件最多 {limit} 字节"),
    "too many characters": (
        "a file may have at most {limit} characters of text",
        "文件的正文最多 {limit} 个字符",
    ),
    "too many formulas": (
        "a file may have at most {limit} formulas, and half as many = signs: split it",
        "文件最多 {limit} 个公式，等号不超过其一半：请把文件拆开",
    ),
    "not text": (
        "this is not a text file: give the Markdown, LaTeX, reST or notebook source",
        "这不是文本文件：请提供 Markdown、LaTeX、reST 或 notebook 源文件",
    ),
    "not a notebook": (
        "this is not a notebook that Jupyter could open",
        "这不是 Jupyter 能打开的 notebook",
    ),
    "no formula": (
        "there is no formula to check here: write a relation between $ or $$ signs",
        "这里没有可检查的公式：请把等式或不等式写在 $ 或 $$ 之间",
    ),
    "only supposed": (
        "every formula here is only supposed, so nothing was checked",
        "这里的公式都只是假设，没有可检查的论断",
    ),
    "unclosed": ("{opener} is never closed", "{opener} 没有闭合"),
    "stray": (
        "this LaTeX stands outside any formula: put it between $ or $$ signs",
        "这段 LaTeX 不在公式里：请把它放在 $ 或 $$ 之间",
    ),
    "syntax": ("{cause}", "这里的记号读不懂（{cause}）"),
    "own fault": (
        "the checker itself failed on this step ({error}): please report it",
        "检查器在这一步自身出了错（{error}），请把它报告给我们",
    ),
    "mark": ("{cause}", "按标记检查未通过（{cause}）"),
    # Of a declaration
    "too many declarations": (
        "a file may have at most {limit} declarations",
        "声明最多 {limit} 条",
    ),
    "declared too late": (
        "a declaration holds from where it stands, and no step follows this one: move it up",
        "声明只对它后面的内容有效，而这条声明后面没有公式：请把它往前移",
    ),
    "declared unreadably": (
        "a formula of this declaration cannot be read: write one symbol, or a whole relation",
        "这条声明里有公式读不懂：请写单个符号，或完整的关系式",
    ),
    "misspelt": (
        'this declaration has the word "{word}": did you mean "{meant}"?',
        "这条声明里的“{word}”是不是“{meant}”？",
    ),
    "declares nothing": (
        "this declaration was not understood. Put each symbol between $ signs, as in $A$ is "
        "symmetric, or name a special case, as in: the data are centred",
        "读不懂这条声明。符号要写在 $ 之间，如“$A$ 对称”；或写明特殊情形，如“数据已中心化”",
    ),
    "declares no symbol": (
        "words can describe only one symbol, so give a relation: ${symbol} = …$",
        "文字只能说明单个符号，请写成关系式：${symbol} = …$",
    ),
    "declared in vain": (
        "no step below uses ${symbol}$: type it as the notes do",
        "后面的公式都没有用到 ${symbol}$：请照文中的写法来写",
    ),
    "unknown words": (
        "what this says of ${symbol}$ was not understood. Give its formula, as ${symbol} = …$, "
        "or call it any scalar, vector or matrix, symmetric, positive definite, orthogonal, "
        "diagonal, or a term such as the class mean",
        "读不懂对 ${symbol}$ 的说明。请给出公式，如 ${symbol} = …$；或说明它是任意标量、向量、"
        "矩阵，对称、正定、正交、对角矩阵，或“类均值”这样的术语",
    ),
    "misspelt mark": ("did you mean @declare?", "是不是想写 @declare？"),
}
