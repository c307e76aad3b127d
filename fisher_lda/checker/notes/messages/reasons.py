"""Why a step did not pass, and what to do about it, in English and in Chinese."""

REASONS = {
    "differ": ("the two sides differ", "两边不相等"),
    "fails": ("this relation does not hold", "这个关系不成立"),
    "numbers": ("the numbers in these notes give another result", "按文中的数算，结果不是这个"),
    "misshapen": ("the shapes do not fit: {cause}", "形状对不上（{cause}）"),
    "shape": ("this does not seem to have that shape", "它的形状看来不是这样"),
    "no convention": (
        "this is none of the usual definitions of the {term} {symbol}",
        "{term} {symbol} 通常的几种定义里没有这一种",
    ),
    "reversed": (
        "this rule sends each class's own mean to the other class",
        "这条规则把每一类自己的均值判给了另一类",
    ),
    "worst": (
        "this seeks the solution that parts the classes worst: is it upside down?",
        "这样求出的是把各类分得最不开的解：是不是写反了？",
    ),
    "smallest": (
        "the best directions belong to this matrix's largest eigenvalues, not its smallest",
        "最优方向对应的是这个矩阵最大的特征值，不是最小的",
    ),
    "other matrix": (
        "the best directions are not eigenvectors of this matrix",
        "最优方向不是这个矩阵的特征向量",
    ),
    "biased": ("with this divisor the estimate is biased", "用这个除数，得到的估计是有偏的"),
    "not stationary": (
        "with this divisor the gradient of line {place} is not zero",
        "用这个除数，第 {place} 行的梯度不为零",
    ),
    "copied": (
        "this copies the formula of line {place} for another class, and keeps one class number",
        "这是照第 {place} 行为另一类写的，但有一处类别编号没有改",
    ),
    "counter": (
        "{symbol} counts the terms of the sum, and has no value outside it",
        "{symbol} 是求和的下标，在求和号之外没有值",
    ),
    "loose index": (
        "the subscript {symbol} has no value here: was {other} meant?",
        "下标 {symbol} 在这里没有值，是不是 {other}？",
    ),
    "misnamed": (
        "this is the {term}, but it has the name of the {other}",
        "这个式子是{term}，用的却是{other}的名称",
    ),
    "not parallel": (
        "no factor makes these equal, since they point in different directions",
        "两边方向不同，系数取什么值都不会相等",
    ),
    "no density": (
        "this is one small slip away from a normal density",
        "它与正态分布的密度只差一处，多半是笔误",
    ),
    "units": (
        "a change in the features' units would change this term, and must not: is a power missing?",
        "这一项应当与特征的单位无关，现在却有关，是不是漏了逆或平方？",
    ),
    "no start": (
        "the counter {symbol} has no first value: was = meant for the minus?",
        "求和下标 {symbol} 没有起点，是不是把等号打成了减号？",
    ),
    "against its weight": (
        "this rule counts a larger {symbol} against a class: is it upside down?",
        "按这条规则，{symbol} 越大的类越不容易选中，是不是写反了？",
    ),
    "vector twice": (
        "the vector {symbol} cannot multiply itself without a transpose",
        "向量 {symbol} 不转置就不能与自己相乘",
    ),
    "matrix and number": (
        "this adds a matrix to a number: is a trace missing?",
        "这里把矩阵和数加在了一起，是不是漏了迹？",
    ),
    "one sample": (
        "the {term} {symbol} cannot turn on a single sample: is a sum missing?",
        "{term} {symbol} 不该只由一个样本决定，是不是漏了求和？",
    ),
    "two classes": (
        "the sum is over class {symbol}, but its terms are of class {other}",
        "求和的范围是第 {symbol} 类，各项用的却是第 {other} 类",
    ),
    "one side": (
        "the right side turns on {symbol}, and the left has no such subscript",
        "右边与 {symbol} 有关，左边却没有这个下标",
    ),
    "vacuous": (
        "both sides were zero on all the data tried, which shows nothing",
        "在试过的数据上两边都是零，说明不了问题",
    ),
    "miscounted": (
        "this average divides by another count than that of its terms",
        "求平均时，除数与求和的项数对不上",
    ),
    "idle counter": (
        "the counter is {symbol}, but the terms use {other}, which has no value here",
        "这里的下标是 {symbol}，各项用的却是 {other}，而 {other} 在这里没有值",
    ),
    "projected": (
        "this is a projected scatter, but line {place} inverts {symbol} as the matrix itself",
        "这是投影后的散度，第 {place} 行却把 {symbol} 当作投影前的矩阵来求逆",
    ),
    "same term": (
        "the counter is {symbol}, but the term does not use it",
        "这里的下标是 {symbol}，求和的项却没有用到它",
    ),
    "other letter": (
        "one side has the subscript {symbol} and the other has {other}",
        "一边的下标是 {symbol}，另一边却是 {other}",
    ),
    "doubled": (
        "the same term stands twice here: one of them probably needs another subscript",
        "同一项在这里出现了两次，其中一个的下标多半写错了",
    ),
    "redefined": ("line {place} defines this otherwise", "第 {place} 行的定义与它不同"),
    "other scaling": (
        "this holds only if {symbol} is scaled otherwise than line {place} needs",
        "{symbol} 的系数要取得与第 {place} 行不同，这一步才成立",
    ),
    "rescaled": (
        "line {place} defines this with another factor",
        "第 {place} 行的定义与它相差一个系数",
    ),
    "unsaid": (
        "this does not hold in general, and may rest on something unsaid",
        "这一步一般不成立，也许用到了文中没有写明的条件",
    ),
    "carried": (
        "this follows only from line {place}, which was not confirmed",
        "这一步只能由第 {place} 行推出，而那一行没有得到确认",
    ),
    "only if": (
        "this holds only in a special case: {provisos}",
        "这一步只在特殊情形下成立：{provisos}",
    ),
    "only where": ("this holds only where {condition}: say so", "{condition} 时才成立，请写明"),
    "stretched": (
        "this holds only if a symbol or a constant is taken in an unusual way",
        "只有对某个符号或常数作不寻常的理解，这一步才成立",
    ),
    "not the criterion": (
        "this is one small slip away from the usual criterion",
        "它与通常的准则函数只差一处，多半是笔误",
    ),
    "once mended": (
        "this holds once line {place} is mended",
        "第 {place} 行改正之后，这一步才成立",
    ),
    "needed otherwise": (
        "line {place} does not follow from this definition, and would after one small edit",
        "按这个定义推不出第 {place} 行；改动一处就能推出",
    ),
    "not the usual rule": (
        "this is one small slip away from the usual decision rule",
        "它与通常的判别规则只差一处，多半是笔误",
    ),
    "other condition": (
        "this is not the same condition as the one before",
        "这个条件与上一个不等价",
    ),
    "no left side": ("nothing stands before this relation", "这个关系的左边没有内容"),
    "unknown sign": (
        "nothing defines {symbol}, so its sign is not known",
        "{symbol} 没有定义，无从知道它的正负",
    ),
    "differential": (
        "differentials are not read: write this with a derivative",
        "读不了微分：请改用导数来写",
    ),
    "if symmetric": (
        "this holds only for a symmetric {symbol}",
        "{symbol} 对称时才成立",
    ),
    # In a worked example
    "put in": ("with the numbers of these notes put in", "代入文中的数"),
    "put in wrongly": (
        "the numbers in these notes give another coefficient",
        "按文中的数算，有一个系数不对",
    ),
    "same equation": ("another form of line {place}", "是第 {place} 行的变形"),
    "other equation": (
        "this is not the equation of line {place}: one number differs",
        "这与第 {place} 行不是同一个方程：有一个数不对",
    ),
    "root": ("a root or an eigenvalue of line {place}", "是第 {place} 行的根或特征值"),
    "no root": (
        "line {place} has the roots or eigenvalues {values}",
        "第 {place} 行的根或特征值是 {values}",
    ),
    "eigenvector": ("an eigenvector of line {place}", "是第 {place} 行矩阵的特征向量"),
    "no eigenvector": (
        "this is not that eigenvector of the matrix of line {place}, of any length or sign",
        "不论长度和正负号怎么取，这都不是第 {place} 行矩阵的那个特征向量",
    ),
    "no unit vector": (
        "this vector's length is {length}, not 1",
        "这个向量的长度是 {length}，不是 1",
    ),
    "denied": ("the text says that this is wrong, and it is", "文中说这是错的，也确实是错的"),
    "wrong row": (
        "an eigenvector of line {place} solves some of these rows, but none solves them all",
        "第 {place} 行矩阵的特征向量只满足这里的一部分方程",
    ),
    "worked out": ("worked out", "算得"),
    "shown": ("shown", "文中"),
    "highest": (
        "class {symbol} scores highest on line {place}",
        "第 {place} 行中第 {symbol} 类的值最大",
    ),
    "not highest": (
        "it is class {symbol} that scores highest on line {place}",
        "第 {place} 行中值最大的是第 {symbol} 类",
    ),
    "decided": (
        "the mean of class {symbol} compares as line {place} does",
        "第 {symbol} 类的均值也满足第 {place} 行的不等式",
    ),
    "other class": (
        "line {place} puts this point on the side of the mean of class {symbol}",
        "按第 {place} 行，这个点落在第 {symbol} 类均值的一侧",
    ),
    "nearly": (
        "this is close, but not right to the digits shown",
        "数值接近，但没有精确到写出的位数",
    ),
    "scaled": ("this is right only up to a factor", "两边只是相差一个倍数"),
    "no data": (
        "the formulas do not give the data for these numbers",
        "文中的公式没有给出算出这些数所需的数据",
    ),
    # What to declare
    "settles": (". It holds with this line: {declaration}", "。加上这一行即成立：{declaration}"),
    "if unknown": (
        ". Nothing defines {symbols}; if that is why, declare it: {declaration}",
        "。文中没有给出 {symbols} 的定义；如果原因在此，请声明：{declaration}",
    ),
    "if guessed": (
        ". Convention gave the meaning of {symbols}; if yours differs, declare it: {declaration}",
        "。{symbols} 是按惯例理解的；如果另有所指，请声明：{declaration}",
    ),
    "if supposed": (
        ". If it needs a supposition, declare that: {declaration}",
        "。如果它需要某个假设，请声明：{declaration}",
    ),
    "a formula": ("${tex} = …$", "${tex} = …$"),
    "a supposition": ("$… = …$", "$… = …$"),
    "constants dropped": ("constants are dropped", "略去常数项"),
}
